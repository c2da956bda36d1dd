"""A person's history and data."""

import time
from functools import partial

from bot import drawing
from bot.context import Context
from bot.errors import Refusal
from bot.messages import Attachment, Reply
from bot.payloads import number
from bot.store import lists, personal

_A_PAGE = 5
_MAX_FILE_BYTES = 10_000_000  # the lower of the platforms' limits


async def history(context: Context) -> Reply:
    search = " ".join(context.text.split())[:100]
    return await history_page(context, "0", context.options.get("show", "all"), search)


async def history_page(context: Context, page: str, show: str, search: str) -> Reply:
    index, liked, say = number(page), show == "liked", context.say
    found = await lists.history(context.database, context.person, _A_PAGE + 1, index * _A_PAGE, search, liked)
    lines = say.lines("history.title", page=index + 1)
    for result in found[:_A_PAGE]:
        day = time.strftime("%Y-%m-%d", time.gmtime(result.created))
        topic = drawing.clipped(result.input, 40) if result.job == "rhyme" else ""
        vote = {1: "👍", -1: "👎", 0: ""}[result.own]
        lines += [
            drawing.BLANK,
            *drawing.excerpt(result.verse),
            drawing.caption(topic, day, f"#{result.id}", vote),
        ]
    if not found:
        lines += say.lines("history.no_match" if liked or search else "history.empty")
    if not context.keeps_history:
        lines += [drawing.BLANK, *say.lines("history.off")]
    other = "all" if liked else "liked"
    row = context.pager(index, len(found) > _A_PAGE, "history", show, search, private=True)
    if found or liked:
        row.append(
            context.button(say(f"history.{other}"), "history", 0, other, search, word=other, private=True)
        )
    return Reply(lines, [row])


async def export(context: Context) -> Reply:
    task = partial(personal.copy_of, context.database.path, context.person)
    data = await context.services.lane("report").run(context.person, task)
    if len(data) > _MAX_FILE_BYTES:
        raise Refusal("refusal.too_large")
    return Reply(context.say.lines("privacy.export"), attachment=Attachment("rhymebot-data.json", data))


async def forget(context: Context) -> Reply:
    choices = [
        context.button(context.say(f"privacy.{word}"), "forget", word, word=word)
        for word in ("erase", "cancel")
    ]
    warning = [] if context.keeps_history else context.say.lines("privacy.history_returns")
    return Reply([*warning, *context.say.lines("privacy.confirm")], [choices])


async def confirm_forget(context: Context, choice: str) -> Reply:
    if choice != "erase":
        return context.tell("privacy.cancelled")
    await personal.forget(context.database, context.person)
    context.services.just_seen.pop(context.person, None)
    wiped = await personal.wipe(context.database)
    return context.tell("privacy.erased" if wiped else "privacy.erased_soon")


async def privacy(context: Context) -> Reply:
    settings, say = context.services.settings, context.say
    kept = say.lines(
        "privacy.days" if settings.retention_days else "privacy.forever", days=settings.retention_days
    )
    policy = say.lines("privacy.policy", url=settings.privacy_url) if settings.privacy_url else []
    return Reply([*say.lines("privacy.text"), drawing.BLANK, *kept, *policy])
