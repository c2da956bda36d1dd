"""Verse offered while someone types, to be posted wherever they are."""

from dataclasses import replace

from bot import drawing
from bot.commands import cards
from bot.commands.verse import produce
from bot.context import Context
from bot.messages import Reply
from bot.store import verses
from bot.typed import lines_of

_OFFERS = 3


async def offers(context: Context) -> list[tuple[int | None, Reply]]:
    """Each with its result's number, if it was saved."""
    if len(lines_of(context.text)) > 1:
        work = await produce(context, "rewrite", {})
        works = [replace(work, verses=[verse]) for verse in work.verses[:_OFFERS]]
    else:
        works = [await produce(context, "rhyme", {}) for _ in range(_OFFERS)]
    offered: list[tuple[int | None, Reply]] = []
    for index, work in enumerate(works):
        lines = drawing.verse_lines(work.verses[0])
        if context.keeps_history:
            origin = replace(context.origin, event_id=f"{context.origin.event_id}/{index}")
            earlier = await verses.of_event(context.database, origin)
            saved = earlier[0] if earlier else await verses.save(context.database, origin, work)
            offered.append(
                (saved.id, Reply(drawing.verse_lines(saved.verse), [cards.thumbs(context, saved)]))
            )
        else:
            offered.append((None, Reply(lines)))
    return offered


async def posted(context: Context, result: int) -> None:
    """Moves a draft into its writer's history."""
    found = await verses.by_id(context.database, result)
    if found and found.person == context.person:
        async with context.database.transaction() as session:
            await verses.show(session, found.request, found.showing)
