"""A chat's top list, its admins' tools, and the figures."""

import re
from functools import partial
from pathlib import Path

from bot import drawing
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Attachment, Piece, Reply, Style
from bot.payloads import number
from bot.store import chats, lists
from bot.texts import Texts

_TOP = 10
_MAX_POOL = 25
_STATS_ROWS = 6


async def top(context: Context) -> Reply:
    """The period may also be typed bare: `/top all`."""
    typed = context.text.lower()
    period = "week" if typed in context.say("value.week") or typed == "week" else "all"
    return await top_of(context, context.options.get("period", period))


async def top_of(context: Context, period: str) -> Reply:
    period, other = ("week", "all") if period == "week" else ("all", "week")
    best = await lists.top(context.database, context.origin.chat, _TOP, 7 if period == "week" else None)
    lines = context.say.lines(f"top.{period}")
    for rank, result in enumerate(best, 1):
        own = result.own * context.origin.alone
        counts = drawing.caption(
            f"👍 {result.up + (own > 0)}", f"👎 {result.down + (own < 0)}", f"#{result.id}"
        )
        lines += [
            drawing.BLANK,
            [Piece(f"{rank}.", Style.BOLD), Piece(" "), *counts],
            *drawing.excerpt(result.verse),
        ]
    if not best:
        lines += context.say.lines("top.empty")
    return Reply(lines, [[context.button(context.say(f"top.to_{other}"), "top", other, word=other)]])


async def remove(context: Context) -> Reply:
    result = number(context.text.removeprefix("#"))
    if not await lists.remove(context.database, context.origin, result):
        raise Refusal("refusal.gone")
    return context.tell("top.removed", number=result)


async def pool(context: Context) -> Reply:
    """Two chats are pooled once an admin of each has named the other."""
    origin, say = context.origin, context.say
    named = re.findall(r"-?[0-9]{1,20}", context.text)
    if len(named) > _MAX_POOL:
        raise Refusal("refusal.too_many_chats", limit=_MAX_POOL)
    if named or context.text.lower() in ("off", "no"):
        await chats.set_offers(context.database, origin.chat, [origin.key(chat) for chat in named])
    offers = await chats.offers(context.database, origin.chat)
    lines = [] if offers else say.lines("pool.none")
    for key, accepted in (("pool.shared", True), ("pool.waiting", False)):
        if others := [chat.removeprefix(origin.key("")) for chat in offers if offers[chat] is accepted]:
            lines += say.lines(key, chats=others, chat=origin.chat_id)
    return Reply([*lines, drawing.BLANK, *say.lines("pool.about", chat=origin.chat_id)])


async def stats(context: Context) -> Reply:
    task = partial(_stats, context.database.path, context.say)
    return await context.services.lane("report").run(context.origin.sender, task)


def _stats(database: Path, say: Texts) -> Reply:
    # Imported here, in the lane: the statistics libraries take a second to load.
    from bot.ratings.chart import draw_chart
    from bot.ratings.report import make_report
    from bot.ratings.summary import summary_lines

    report = make_report(database)
    chart = Attachment("approval.png", draw_chart(report, say)) if report.weeks else None
    return Reply(summary_lines(report, say, _STATS_ROWS), attachment=chart)
