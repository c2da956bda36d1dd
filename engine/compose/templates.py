"""Couplet templates: one thought across two lines, with slots for phrases."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from engine.compose.cast import GIVEN_ROLES
from engine.lang import Language
from engine.text import sections, words

_SLOT = re.compile(r"\{(\w+)\}")
ANY = "any"


@dataclass(frozen=True, eq=False)
class Line:
    """Fixed text before each slot, and the punctuation after the last."""

    fixed: tuple[str, ...]
    roles: tuple[str, ...]
    tail: str
    # Every line has two open slots: where the template leaves one slot, its phrase has to hold another.
    needs_inner_slot: bool


@dataclass(frozen=True, eq=False)
class Template:
    text: str
    lines: tuple[Line, Line]
    roles: frozenset[str]
    voice: str
    moods: frozenset[str]
    kinds: frozenset[str]
    record: float  # lower for one that judges marked down, or that would come up too often

    @cached_property
    def parts(self) -> dict[str, float]:
        """The score parts that the template alone decides."""
        roles = self.lines[0].roles + self.lines[1].roles
        return {
            "adverbs": roles.count("when"),
            "gestures": roles.count("act"),
            "padding": sum(len(words(" ".join(line.fixed))) for line in self.lines),
            # What follows is told before its cause, so that a joke may fall flat.
            "inverted": float(roles[0] in ("clause", "i", "then", "act", "you")),
            "payoff": float(self.lines[1].needs_inner_slot),
            "record": self.record,
        }

    def suits(self, kind: str, mood: str) -> bool:
        return not self.moods.isdisjoint((ANY, mood)) and not self.kinds.isdisjoint((ANY, kind))


@cache
def parse_line(text: str) -> Line:
    pieces = _SLOT.split(text)
    roles = tuple(pieces[1::2])
    return Line(tuple(pieces[:-1:2]), roles, pieces[-1], len(roles) == 1 and roles[0] not in GIVEN_ROLES)


@cache
def templates(language: Language) -> tuple[Template, ...]:
    found = []
    for header, body in sections(language.read("templates.txt")):
        voice, moods, kinds = header.split("|")
        tags = voice.strip(), frozenset(moods.split()), frozenset(kinds.split())
        for text, _, record in (row.partition(" | ") for row in body.splitlines() if row):
            first, second = map(parse_line, text.split(" / "))
            found.append(
                Template(
                    text, (first, second), frozenset(first.roles + second.roles), *tags, float(record or 0)
                )
            )
    return tuple(found)
