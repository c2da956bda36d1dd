"""Pasted text, reduced to its lines."""

import re
from collections.abc import Sequence

from engine.errors import EngineError, Problem
from engine.results import MAX_LINE_CHARS, MAX_REWRITE_LINES
from engine.text import WORD, tidy

_BULLET = re.compile(r"^(?:(?:[-*+–—]|\d{1,2}[.)]) |[•◦▪‣·●>] ?)+")
_CLOSING = {'"': '"', "“": "”", "«": "»", "„": "“", "'": "'", "‘": "’"}


def clean_lines(lines: Sequence[str]) -> list[str]:
    """The lines that hold words, without bullets or enclosing quotes.

    >>> clean_lines(['- "one line" / - "and another"'])
    ['one line', 'and another']
    """
    found = [tidy(line) for text in lines for line in text.splitlines()]
    found = [line for line in found if WORD.search(line)]
    if len(found) == 1 or all(line.count(" / ") == 1 for line in found):
        found = [part for line in found for part in line.split(" / ") if WORD.search(part)]
    if not found:
        raise EngineError(Problem.EMPTY, "There is no text to work on.")
    if len(found) > MAX_REWRITE_LINES:
        message = f"There are more than {MAX_REWRITE_LINES} lines."
        raise EngineError(Problem.TOO_MANY_LINES, message, limit=MAX_REWRITE_LINES)
    found = _unquoted("\n".join(_unquoted(_BULLET.sub("", line.strip())) for line in found)).split("\n")
    if any(len(line) > MAX_LINE_CHARS for line in found):
        message = f"A line is longer than {MAX_LINE_CHARS} characters."
        raise EngineError(Problem.TOO_LONG, message, limit=MAX_LINE_CHARS)
    if len(found) == 1:
        message = 'Two lines are needed: separate them with a line break or " / ".'
        raise EngineError(Problem.NEEDS_TWO_LINES, message)
    return found


def _unquoted(text: str) -> str:
    closing, inside = _CLOSING.get(text[:1]), text[1:-1]
    if closing is None or not text.endswith(closing):
        return text
    # Inside a word, a single quote is an apostrophe; anywhere else the quotation ended early.
    return text if re.search(rf"{closing}(?!\w)|(?<!\w){closing}", inside) else inside.strip()
