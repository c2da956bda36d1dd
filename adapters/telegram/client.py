"""The connection to Telegram.

The library's updater confirms an update before it is handled, and stops without a word on a revoked token.
So updates are fetched here, and confirmed once handled: Telegram sends again what a crash cut short.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from urllib.request import getproxies

import aiohttp
import telegram
from aiohttp import web
from telegram import BotCommand, Update
from telegram.constants import PollingLimit
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, RetryAfter

from adapters.tasks import Backoff, Handlers
from adapters.telegram.transport import Transport
from adapters.telegram.updates import WANTED, Updates
from bot.commands import MENU
from bot.core import Bot
from bot.errors import SetupError, as_setup_error
from bot.settings import TelegramSettings
from bot.texts import DEFAULT_LANGUAGE, LANGUAGES, texts

log = logging.getLogger(__name__)
Start = Callable[[Update], asyncio.Task[None]]
_POLL_SECONDS = 25
_CONFIRM_WITHIN = 5.0  # a slower update is confirmed anyway, or it would hold back those behind it


async def serve(bot: Bot, settings: TelegramSettings) -> None:
    """Until cancelled. Raises SetupError when trying again cannot help."""
    async with _connected(settings) as api:
        for code in (None, *LANGUAGES):
            say = texts(code or DEFAULT_LANGUAGE)
            menu = [BotCommand(name, say(f"command.{command.name}")) for name, command in MENU.items()]
            await api.set_my_commands(menu, language_code=code)
        log.info(
            "Telegram: talk to the bot at %s, or add it to a group with %s?startgroup", api.link, api.link
        )
        updates, handlers = Updates(bot, api), Handlers()

        def start(update: Update) -> asyncio.Task[None]:
            return handlers.start(updates.handle(update))

        try:
            await (_listen(api, start, settings) if settings.webhook_url else _poll(api, start))
        finally:
            await handlers.drain()


async def check(settings: TelegramSettings) -> str:
    async with _connected(settings) as api:
        return f"{api.link}" + ("" if api.supports_inline_queries else "; inline mode is off in BotFather")


@asynccontextmanager
async def _connected(settings: TelegramSettings) -> AsyncIterator[telegram.Bot]:
    address = settings.api_url.rstrip("/")
    limit = aiohttp.ClientTimeout(total=2 * _POLL_SECONDS, sock_connect=10)
    try:
        async with aiohttp.ClientSession(timeout=limit, trust_env="https" in getproxies()) as session:
            transport, token = Transport(session), settings.token.get_secret_value()
            async with telegram.Bot(
                token, f"{address}/bot", f"{address}/file/bot", transport, transport
            ) as api:
                yield api
    except InvalidToken:
        raise SetupError(
            "Telegram refused the token; copy the one from BotFather into telegram.token."
        ) from None


async def _poll(api: telegram.Bot, start: Start) -> None:
    await api.delete_webhook()
    unconfirmed: dict[int, tuple[asyncio.Task[None], float]] = {}
    offset, backoff = None, Backoff()
    while True:
        try:
            fetched = await api.get_updates(offset, timeout=_POLL_SECONDS, allowed_updates=WANTED)
        except (Conflict, NetworkError, RetryAfter) as error:
            wait = min(backoff.next(), 30)
            rival = isinstance(error, Conflict)
            cause = "another process or a webhook uses this token" if rival else "it cannot be reached"
            log.warning("Telegram: %s; trying again in %s s", cause, wait)
            await asyncio.sleep(wait)
            continue
        backoff.failures = 0
        now = time.monotonic()
        unconfirmed = {
            update.update_id: unconfirmed.get(update.update_id) or (start(update), now) for update in fetched
        }
        if unconfirmed:  # until they are confirmed, a poll returns at once: pause briefly instead
            await asyncio.wait([task for task, _ in unconfirmed.values()], timeout=0.05)
        # Under a flood, the same backlog would be fetched over and over.
        waiting = [
            number
            for number, (task, since) in list(unconfirmed.items())[-PollingLimit.MAX_LIMIT // 5 :]
            if not task.done() and now - since < _CONFIRM_WITHIN
        ]
        # No offset after an empty poll: after an idle week, the ids may start again anywhere.
        offset = min(waiting, default=max(unconfirmed) + 1) if unconfirmed else None


async def _listen(api: telegram.Bot, start: Start, settings: TelegramSettings) -> None:
    secret = settings.webhook_secret.get_secret_value()

    async def receive(request: web.BaseRequest) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (given.isascii() and secrets.compare_digest(given, secret)):
            return web.Response(status=403)
        try:
            update = Update.de_json(await request.json(), api)
        except (ValueError, TypeError, AttributeError, KeyError):
            return web.Response(status=400)
        await asyncio.wait([start(update)], timeout=_CONFIRM_WITHIN)
        return web.Response()

    runner = web.ServerRunner(web.Server(receive, access_log=None))
    await runner.setup()
    try:
        with as_setup_error(f"Cannot listen on {settings.webhook_host}:{settings.webhook_port}"):
            await web.TCPSite(runner, settings.webhook_host, settings.webhook_port).start()
        try:
            await api.set_webhook(settings.webhook_url, allowed_updates=WANTED, secret_token=secret)
        except BadRequest as error:
            raise SetupError(f"Telegram refused telegram.webhook_url ({error.message}).") from None
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()
