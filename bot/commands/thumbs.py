"""👍 and 👎."""

import time
from dataclasses import replace

from bot.commands import cards
from bot.commands.verse import pressed_result
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Reply
from bot.store import events, lists, verses, votes

DOUBLE_PRESS_SECONDS = 2.0
_VALUES = {"up": 1, "down": -1}
_NAMES = {1: "up", -1: "down", 0: "withdrawn"}


async def press(context: Context, result: str, way: str) -> Reply:
    """The same thumb again takes the vote back, unless it comes so soon that it is one double press."""
    if way not in _VALUES:
        raise Refusal("refusal.gone")
    voted, person, value = await pressed_result(context, result), context.person, _VALUES[way]
    last_thumb, moment = context.services.last_thumb, time.monotonic()
    async with context.database.transaction() as session:
        held = await votes.held(session, voted.id, person)
        last_result, last_value, last_moment = last_thumb.get(person, (0, 0, 0.0))
        if (last_result, last_value) != (voted.id, value) or moment - last_moment > DOUBLE_PRESS_SECONDS:
            held = 0 if held == value else value
            await votes.cast(session, voted, person, held)
        await events.mark_done(session, events.event_key(context.origin))
        # The requester may have turned the page since: the vote stays with what the voter saw.
        shown = await verses.on_show(session, voted.request)
    last_thumb[person] = (voted.id, value, moment)
    card = cards.card(context, shown) if context.origin.chat_id else Reply((), [cards.thumbs(context, shown)])
    return replace(card, notice=context.say(f"vote.{_NAMES[held]}"))


async def on_last(value: int, context: Context) -> Reply:
    """For the terminal, which has no buttons."""
    last = await lists.history(context.database, context.person, 1)
    if not last or not context.keeps_history or last[0].chat != context.origin.chat:
        raise Refusal("vote.nothing")
    async with context.database.transaction() as session:
        await votes.cast(session, last[0], context.person, value)
    return context.tell(f"vote.saved_{_NAMES[value]}" if value else "vote.withdrawn", number=last[0].id)
