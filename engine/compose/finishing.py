"""Capitals and marks for finished lines."""

import re
from collections.abc import Iterable, Sequence

from engine.results import Options, Span
from engine.text import WORD, words

_SENTENCE_START = re.compile(r"(^|[.?!]\s)([¿¡]?)(\w)")


def capitalise(text: str) -> str:
    return _SENTENCE_START.sub(lambda start: start[1] + start[2] + start[3].upper(), text)


def last_words(lines: Sequence[str]) -> tuple[tuple[Span, ...], ...]:
    return tuple(tuple(word.span() for word in WORD.finditer(line.replace("’", "'")))[-1:] for line in lines)


def rhyme_words(lines: Sequence[str]) -> frozenset[str]:
    return frozenset(word for line in lines for word in words(line)[-1:])


def unseen_first(rhymes: Iterable[frozenset[str]], options: Options) -> list[frozenset[str]]:
    """The rhymes that a person has just seen go last."""
    seen = set(map(rhyme_words, options.avoid))
    return sorted(rhymes, key=seen.__contains__)
