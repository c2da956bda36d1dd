"""Couplet templates: one thought across two lines, with slots for phrases."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.compose.cast import GIVEN_ROLES
from engine.lang import Language

_SLOT = re.compile(r"\{(\w+)\}")
ANY = "any"


class Line(NamedTuple):
    """Fixed text before each slot, and the punctuation after the last."""

    fixed: tuple[str, ...]
    roles: tuple[str, ...]
    tail: str

    @property
    def needs_inner_slot(self) -> bool:
        """No line is stored whole: where the template leaves one slot, its phrase has to hold another."""
        return len(self.roles) == 1 and self.roles[0] not in GIVEN_ROLES


@dataclass(frozen=True, eq=False)
class Template:
    text: str
    lines: tuple[Line, Line]
    roles: frozenset[str]
    voice: str
    moods: frozenset[str]
    kinds: frozenset[str]

    def suits(self, kind: str, mood: str) -> bool:
        return not self.moods.isdisjoint((ANY, mood)) and not self.kinds.isdisjoint((ANY, kind))


def parse_line(text: str) -> Line:
    pieces = _SLOT.split(text)
    return Line(tuple(pieces[:-1:2]), tuple(pieces[1::2]), pieces[-1])


@cache
def templates(language: Language) -> tuple[Template, ...]:
    found = []
    for block in language.read("templates.txt").split("\n== ")[1:]:
        header, *texts = block.splitlines()
        voice, moods, kinds = header.split("|")
        for text in filter(None, texts):
            first, second = map(parse_line, text.split(" / "))
            tags = frozenset(moods.split()), frozenset(kinds.split())
            found.append(
                Template(text, (first, second), frozenset(first.roles + second.roles), voice.strip(), *tags)
            )
    return tuple(found)
