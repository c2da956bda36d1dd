"""Fills a template's other slots around a rhyme pair."""

import math
import random
from typing import NamedTuple

from engine.compose.bank import Bank, Filler, Opening
from engine.compose.cast import PREDICATES, TOPIC
from engine.compose.craft import craft
from engine.compose.pairs import Fit, Pair
from engine.compose.templates import Line, Template
from engine.lang import Language


class DraftLine(NamedTuple):
    opening: Opening
    ending: Filler
    tail: str
    roughness: float

    @property
    def text(self) -> str:
        return self.opening.text + self.ending.phrase.text + self.tail

    @property
    def fillers(self) -> tuple[Filler, ...]:
        return (*self.opening.fillers, self.ending)


class Draft(NamedTuple):
    pair: Pair
    template: Template
    lines: tuple[DraftLine, DraftLine]


def fill(pair: Pair, fit: Fit, language: Language, rng: random.Random) -> Draft | None:
    template, length = fit
    said = pair.first.phrase.stems | pair.second.phrase.stems
    one = _complete(pair.bank, template.lines[0], pair.first, length, said, rng)
    if one is None:
        return None
    other = _complete(pair.bank, template.lines[1], pair.second, length, said | one.opening.stems, rng)
    if other is None or craft(language).clumsy.search(f"{one.text}\n{other.text}"):
        return None
    return Draft(pair, template, (one, other)) if _topic_comes_first(one.fillers + other.fillers) else None


def _complete(
    bank: Bank, line: Line, ending: Filler, length: int, said: frozenset[str], rng: random.Random
) -> DraftLine | None:
    """One good way to lead a line up to its ending without repeating what is already said."""
    best, best_worth = None, -math.inf
    for openings, roughness in bank.fits(line, ending.phrase.beat, length):
        for opening in openings:
            if said.isdisjoint(opening.stems):
                worth = min((filler.closeness for filler in opening.fillers), default=1) - roughness
                if (worth := worth + 0.6 * rng.random()) > best_worth:
                    best, best_worth = DraftLine(opening, ending, line.tail, roughness), worth
    return best


def _topic_comes_first(fillers: tuple[Filler, ...]) -> bool:
    """A pronoun for the topic needs the topic before it."""
    for filler in fillers:
        if filler.role == TOPIC:
            return True
        if filler.phrase.refers and filler.role not in PREDICATES:
            return False
    return True
