"""The bot: takes a neutral request, and always has a reply."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Self

from bot import routing
from bot.commands import inline
from bot.commands.verse import COMPOSING
from bot.context import Context, Services
from bot.errors import Refusal
from bot.limits import Gate, Recent
from bot.messages import Origin, Reach, Reply, Request, plain_text
from bot.payloads import number
from bot.settings import Settings
from bot.store import chats, events, personal, preferences
from bot.store.database import Database
from bot.texts import Texts, texts
from bot.typed import clean
from engine.api import Engine
from engine.errors import EngineError, Problem
from engine.results import MAX_LINE_CHARS

log = logging.getLogger(__name__)
MOST_BACKLOG = 10


class Bot:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._gate = Gate(
            services.settings.limits.person_per_minute, services.settings.limits.chat_per_minute
        )
        self._taken: Recent[bytes, bool] = Recent()
        self._languages: Recent[str, str] = Recent()

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings, engine: Engine | None = None) -> AsyncIterator[Self]:
        async with Database.open(settings.database) as database:
            services = Services(settings, database, engine or Engine(settings.packs))
            try:
                yield cls(services)
            finally:
                services.close()

    async def serve(self, request: Request, deliver: Callable[[Reply], Awaitable[None]]) -> None:
        """Answers once: an event that comes again is dropped."""
        event, database = events.event_key(request.origin), self.services.database
        if event in self._taken:
            return
        self._taken[event] = True
        try:
            self._admit(request)
        except Refusal as refusal:  # before any use of the database: in a flood, refusing must be cheap
            await deliver(self._refusal(request, refusal))
            return
        with suppress(sqlite3.Error):
            if await events.is_done(database, event):
                return
        reply = await self.answer(request)
        await deliver(reply)
        if not reply.refused and not reply.replaces:
            with suppress(sqlite3.Error):
                async with database.writer() as session:
                    await events.mark_done(session, event)

    async def answer(self, request: Request) -> Reply:
        """Without rate limits."""
        try:
            reply = await routing.run(await self._context(request.origin), request)
        except Exception as error:
            return self._refusal(request, error)
        shape = routing.shape_of(request)
        return replace(reply, reach=max(reply.reach, shape.reach), replaces=shape.replaces)

    async def offers(self, request: Request) -> list[tuple[int | None, Reply]] | Reply:
        """Verses to pick from while typing, each with its number; or else why there are none."""
        try:
            self._gate.admit(request.origin, heavy=False)
            context = await self._context(request.origin)
            if not clean(request.text):
                return context.tell("field.topic")
            offered = await inline.offers(routing.with_input(context, request, COMPOSING))
        except Exception as error:
            return self._refusal(request, error)
        return offered or context.tell("rewrite.no_offer")

    async def posted(self, origin: Origin, result: str) -> None:
        with suppress(Refusal):
            await inline.posted(Context(self.services, origin), number(result))

    async def suggest_topics(self, origin: Origin, typed: str) -> list[str]:
        """From the engine's own lists, never from what people have asked."""
        try:
            language = (await self._context(origin)).language
            return await asyncio.to_thread(
                self.services.engine.suggest_topics, clean(typed[:MAX_LINE_CHARS]), language
            )
        except Exception:
            log.exception("Could not suggest topics")
            return []

    def texts_for(self, origin: Origin) -> Texts:
        """In the language that this sender was last answered in."""
        return texts(self._languages.get(origin.sender) or Context(self.services, origin).language)

    async def chat_moved(self, old: Origin, new_chat_id: str) -> None:
        await chats.rename(self.services.database, old.chat, old.key(new_chat_id))

    async def tidy_up(self, platform: str | None = None) -> None:
        """Deletes what has passed its retention."""
        try:
            await personal.expire(self.services.database, self.services.settings.retention_days, platform)
        except sqlite3.Error as error:
            log.error("Could not delete expired data: %s", error)

    async def _context(self, origin: Origin) -> Context:
        """If this fails nothing may run, since the person's history might be off."""
        context = Context(self.services, origin, await preferences.in_force(self.services.database, origin))
        self._languages[origin.sender] = context.language
        return context

    def _admit(self, request: Request) -> None:
        entry = routing.entry_for(request)
        self._gate.admit(request.origin, heavy=bool(entry and entry.lane))
        if entry and entry.lane:
            self.services.lane(entry.lane).check_room(request.origin.sender)
            # Verses made faster than they can be saved would be lost, and would hold up votes.
            if self.services.database.backlog >= MOST_BACKLOG:
                raise Refusal("refusal.busy")

    def _refusal(self, request: Request, error: Exception) -> Reply:
        say = self.texts_for(request.origin)
        if isinstance(error, Refusal):
            lines = say.lines(error.key, **error.values)
        elif isinstance(error, EngineError):
            lines = say.problem(error)
            if error.problem in (Problem.BAD_FILE, Problem.DOWNLOAD_FAILED):
                log.error("%s", error)
        elif isinstance(error, sqlite3.OperationalError):
            log.error("The database cannot be used: %s", error)
            lines = say.lines("refusal.storage")
        else:
            log.error("A request failed", exc_info=error)
            lines = say.lines("refusal.internal")
        too_fast = isinstance(error, Refusal) and "seconds" in error.values
        repeated = too_fast and self._gate.was_warned(request.origin)
        notice = plain_text(lines) if request.payload is not None else ""
        return Reply(
            () if notice else lines, notice=notice, reach=Reach.QUIET, refused=True, repeated=repeated
        )
