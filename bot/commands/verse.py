"""The commands that write verse."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot import writing
from bot.commands import cards
from bot.commands.spec import checked_options
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Button, Reply
from bot.payloads import number
from bot.store import lists, verses, votes
from bot.store.verses import Saved, Work
from bot.typed import lines_of
from engine.errors import EngineError, Problem
from engine.lang import CODES
from engine.results import METHODS, METRES, STYLES

RHYME = ("full", "near")
COMPOSING = {"lang": CODES, "style": STYLES, "metre": METRES, "rhyme": RHYME, "engine": METHODS, "seed": ()}
_REMEMBERED = 20
_ATTEMPTS = 4


async def rhyme(context: Context) -> Reply:
    return await write(context, "rewrite" if len(lines_of(context.text)) > 1 else "rhyme")


async def next_line(context: Context) -> Reply:
    """Given several lines, it follows the last."""
    return await write(replace(context, text=lines_of(context.text)[-1]), "next")


async def rewrite(context: Context) -> Reply:
    return await write(context, "rewrite")


async def plain_text(context: Context) -> Reply:
    """Two lines are rewritten. One is a topic, unless its writer meant it as a first line."""
    if len(lines_of(context.text)) > 1:
        return await rewrite(context)
    try:
        return await write(context, "rhyme", bare=True)
    except EngineError as error:
        if error.problem not in (Problem.UNKNOWN_TOPIC, Problem.NO_COUPLET):
            raise
        return Reply(context.say.problem(error), [[_instead(context)]])


async def again(context: Context, result: str) -> Reply:
    last = await pressed_result(context, result)
    _remember(context, last.verse.lines)
    options = {**last.details["options"], "lang": last.lang}
    return await write(replace(context, text=last.input, options=options), last.job, last)


async def instead(context: Context, result: str) -> Reply:
    last = await pressed_result(context, result)
    return await write(replace(context, text=last.input, options=last.details["options"]), "next", last)


async def afresh(context: Context, job: str, text: str, options: str) -> Reply:
    """The button under a result that was not saved carries the request itself."""
    if job not in ("rhyme", "next"):
        raise Refusal("refusal.gone")
    if not context.origin.alone:  # the text may be that of someone else, whose history is off
        context = replace(context, preferences={**context.preferences, "history": "off"})
    given = dict(pair.partition("=")[::2] for pair in options.split())
    return await write(replace(context, text=text, options=checked_options(given, COMPOSING)), job)


async def turn(context: Context, place: str, result: str) -> Reply:
    shown = await pressed_result(context, result)
    if shown.person not in (None, context.origin.person):
        raise Refusal("refusal.not_yours")
    async with context.database.transaction() as session:
        await verses.show(session, shown.request, min(number(place), shown.places - 1))
        return cards.card(context, await verses.on_show(session, shown.request))


async def pressed_result(context: Context, result: str) -> Saved:
    """A button works only in the chat where its result was made."""
    found = await verses.by_id(context.database, number(result))
    if found is None or found.removed or found.chat != context.origin.chat:
        raise Refusal("refusal.gone")
    return found


async def write(context: Context, job: str, parent: Saved | None = None, **details: Any) -> Reply:
    if earlier := await verses.of_event(context.database, context.origin):
        return cards.card(context, earlier[0])  # saved, but the bot stopped before it was sent
    work = await produce(context, job, details)
    if work.verses and context.keeps_history:
        return cards.card(context, await verses.save(context.database, context.origin, work, parent))
    rows = [] if job == "rewrite" else [[_afresh(context, "🔁", job, "again")]]
    return Reply(cards.unsaved_lines(work), rows + [[_instead(context)]] * bool(details))


async def produce(context: Context, job: str, details: Mapping[str, Any]) -> Work:
    """Never what was voted down here and, unless a seed is given, never what was just seen."""
    services, origin = context.services, context.origin
    options = context.engine_options()
    if job != "rewrite" and options.seed is None:
        options = replace(options, avoid=await _just_seen(context))
    for _ in range(_ATTEMPTS):
        task = partial(writing.run, services.engine, job, context.text, options)
        work = await services.lane(job).run(origin.sender, task)
        buried = await votes.buried(context.database, origin.community, work.verses)
        kept = [verse for verse in work.verses if verse.lines not in buried]
        if kept or not work.verses:
            if kept and job != "rewrite":
                _remember(context, kept[0].lines)
            kept_details = {
                **work.details,
                **details,
                "language": context.language,
                "options": _lasting(context),
            }
            return replace(work, verses=kept, details=kept_details)
        if job == "rewrite":
            break
        options = replace(options, avoid=options.avoid | buried)
    raise Refusal("refusal.buried")


async def _just_seen(context: Context) -> frozenset[tuple[str, ...]]:
    origin, remembered = context.origin, context.services.just_seen
    saved = await lists.history(context.database, origin.person, _REMEMBERED) if origin.person else []
    lately = (*remembered.get(origin.chat, ()), *remembered.get(origin.sender, ()))
    return frozenset([*lately, *(result.verse.lines for result in saved)])


def _remember(context: Context, lines: tuple[str, ...]) -> None:
    remembered = context.services.just_seen
    for key in {context.origin.chat, context.origin.sender}:
        remembered[key] = (lines, *(seen for seen in remembered.get(key, ()) if seen != lines))[:_REMEMBERED]


def _lasting(context: Context) -> dict[str, str]:
    """The options that another attempt should keep."""
    return {name: value for name, value in context.options.items() if name != "seed"}


def _afresh(context: Context, label: str, job: str, word: str) -> Button:
    options = " ".join(f"{name}={value}" for name, value in _lasting(context).items())
    return context.button(label, "afresh", job, context.text, options, word=word)


def _instead(context: Context) -> Button:
    return _afresh(context, context.say("button.next_instead"), "next", "instead")
