"""The engine's answer for several pairs of lines, as whole versions of the text and notes on them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.messages import Line, Piece
from bot.texts import Texts
from engine.results import Rewritten, Rhyme, Verse


class Note(NamedTuple):
    key: str
    values: dict[str, Any]
    first_line: int = 0  # of the pair meant, when there are several


def versions(pairs: Sequence[Rewritten]) -> list[Verse]:
    """Version n takes each pair's nth alternative, or else its best. None when nothing changed."""
    most = max(len(_alternatives(pair)) for pair in pairs)
    return [_joined([_choice(pair, place) for pair in pairs]) for place in range(most)]


def already_rhyming(pairs: Sequence[Rewritten]) -> Verse | None:
    """The text as it came, if every pair has a full rhyme."""
    if all(pair.original_rhyme.is_full or len(pair.original) < 2 for pair in pairs):
        return _joined([_choice(pair, 0) for pair in pairs])
    return None


def notes(pairs: Sequence[Rewritten]) -> list[Note]:
    found = []
    for index, pair in enumerate(pairs):
        if len(pair.original) < 2:
            continue
        own: list[tuple[str, dict[str, Any]]] = []
        if pair.original_rhyme is not Rhyme.NONE:
            own.append((f"already.{pair.original_rhyme}", {}))
        if not pair.original_rhyme.is_full and not pair.alternatives:
            own.append(("rewrite.no_better" if pair.original_rhyme.is_near else "rewrite.nothing", {}))
            own += [
                ("rewrite.word_rhymes", {"word": word, "rhymes": rhymes})
                for word, rhymes in pair.word_rhymes.items()
                if rhymes
            ]
        first_line = 2 * index + 1 if len(pairs) > 1 else 0
        found += [Note(key, values, first_line) for key, values in own]
    return found


def note_lines(written: Sequence[Note], say: Texts) -> list[Line]:
    return [
        [*([Piece(say("rewrite.pair", first=first, second=first + 1))] if first else []), *line]
        for key, values, first in written
        for line in say.lines(key, **values)
    ]


def _alternatives(pair: Rewritten) -> tuple[Verse, ...]:
    return () if pair.original_rhyme.is_full else pair.alternatives


def _choice(pair: Rewritten, place: int) -> Verse:
    if found := _alternatives(pair):
        return found[place if place < len(found) else 0]
    return Verse(pair.original, pair.original_rhyme, ((),) * len(pair.original))


def _joined(verses: Sequence[Verse]) -> Verse:
    """Named after its weakest rhyme."""
    if len(verses) == 1:
        return verses[0]
    kinds = [verse.rhyme for verse in verses if len(verse.lines) == 2]
    return Verse(
        tuple(line for verse in verses for line in verse.lines),
        min(kinds, key=lambda kind: (kind.is_full, kind.is_near)),
        tuple(marks for verse in verses for marks in verse.marks),
        sum(verse.score for verse in verses),
        {f"{n}.{name}": part for n, verse in enumerate(verses, 1) for name, part in verse.parts.items()},
        " | ".join(verse.source for verse in verses),
    )
