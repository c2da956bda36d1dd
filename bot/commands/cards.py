"""A result as a message: its lines, a caption and its buttons."""

from collections.abc import Mapping
from typing import Any

from bot import drawing
from bot.context import Context
from bot.messages import Button, Line, Reply
from bot.rewrites import Note, note_lines
from bot.store.verses import Saved, Work
from bot.texts import texts


def card(context: Context, result: Saved) -> Reply:
    """In the requester's language, whoever causes it to be drawn."""
    say = texts(result.details["language"])
    place = f"{result.place + 1}/{result.places}" if result.places > 1 else ""
    caption = drawing.caption(drawing.rhyme_name(result.verse.rhyme, say), place, f"#{result.id}")
    lines = [*drawing.verse_lines(result.verse), caption, *_notes(result.details)]
    row = thumbs(context, result)
    if result.job == "rewrite":
        row += context.pager(result.place, result.place + 1 < result.places, "turn", result.id)
    else:
        row.append(context.button("🔁", "again", result.id, word="again"))
    rows = [row]
    if result.details.get("bare"):
        rows.append([context.button(say("button.next_instead"), "instead", result.id, word="instead")])
    return Reply(lines, rows)


def thumbs(context: Context, result: Saved) -> list[Button]:
    counts = {"up": result.up + (result.own > 0), "down": result.down + (result.own < 0)}
    return [
        context.button(f"{icon} {counts[way]}" if counts[way] else icon, "vote", result.id, way, word=way)
        for icon, way in (("👍", "up"), ("👎", "down"))
    ]


def unsaved_lines(work: Work) -> list[Line]:
    """All the alternatives at once, since nothing is kept to page through."""
    say = texts(work.details["language"])
    lines: list[Line] = []
    for verse in [verse for place, verse in enumerate(work.verses) if place == 0 or len(verse.lines) <= 2]:
        lines += [
            drawing.BLANK,
            *drawing.verse_lines(verse),
            drawing.caption(drawing.rhyme_name(verse.rhyme, say)),
        ]
    return [*lines[1:], *_notes(work.details)]


def _notes(details: Mapping[str, Any]) -> list[Line]:
    return note_lines([Note(*note) for note in details.get("notes", ())], texts(details["language"]))
