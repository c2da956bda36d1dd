"""The engine's results as lines of a reply."""

from collections.abc import Sequence
from itertools import groupby

from bot.messages import Line, Piece, Style
from bot.texts import Texts
from engine.results import Rhyme, RhymeWord, ScannedLine, Span, Verse

BLANK: Line = ()


def verse_lines(verse: Verse) -> list[Line]:
    return [_marked(line, spans) for line, spans in zip(verse.lines, verse.marks, strict=True)]


def caption(*parts: str) -> Line:
    return [Piece(" · ".join(filter(None, parts)), Style.ITALIC)]


def rhyme_name(kind: Rhyme, say: Texts) -> str:
    return "" if kind is Rhyme.NONE else say(f"rhyme.{kind}")


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def excerpt(verse: Verse) -> list[Line]:
    """Short enough to stand in a list."""
    lines: list[Line] = [[Piece(clipped(line, 120))] for line in verse.lines[:2]]
    return [*lines, [Piece("…")]] if len(verse.lines) > 2 else lines


def rhyme_lines(words: Sequence[RhymeWord], say: Texts) -> list[Line]:
    """Grouped by kind and then by syllables; each group keeps the engine's order."""
    lines: list[Line] = []
    for kind in dict.fromkeys(word.rhyme for word in words):
        lines.append([Piece(say(f"rhyme.{kind}").capitalize(), Style.BOLD)])
        by_length = sorted((word for word in words if word.rhyme is kind), key=lambda word: word.syllables)
        for count, group in groupby(by_length, lambda word: word.syllables):
            listed = ", ".join(word.word for word in group)
            lines.append([Piece(_syllables(count, say) + ":", Style.ITALIC), Piece(" " + listed)])
    return lines


def scan_lines(scanned: Sequence[ScannedLine], say: Texts) -> list[Line]:
    lines: list[Line] = []
    last_of: dict[str, int] = {}
    for number, line in enumerate(scanned, 1):
        partner = last_of.get(line.scheme) if line.scheme.isalnum() else None
        last_of[line.scheme] = number
        rhyme = rhyme_name(line.rhyme, say) or (say("scan.rhymes_with", line=partner) if partner else "")
        facts = " · ".join(filter(None, [_syllables(line.syllables, say), line.metre, rhyme]))
        lines.append([Piece(line.scheme, Style.BOLD), Piece(f"  {line.text}")])
        lines.append([Piece(line.stress or "?", Style.CODE), Piece(" "), Piece(facts, Style.ITALIC)])
    schemes = [line.scheme for line in scanned]
    joint = "" if all(len(scheme) == 1 for scheme in schemes) else " "
    return [*lines, BLANK, *say.lines("scan.scheme", scheme=joint.join(schemes))]


def _syllables(count: int, say: Texts) -> str:
    return say("scan.syllable" if count == 1 else "scan.syllables", count=count)


def _marked(line: str, spans: Sequence[Span]) -> Line:
    pieces, done = [], 0
    for start, end in sorted(spans):
        start = max(start, done)
        pieces += [Piece(line[done:start]), Piece(line[start:end], Style.BOLD)]
        done = max(end, done)
    return [piece for piece in (*pieces, Piece(line[done:])) if piece.text]
