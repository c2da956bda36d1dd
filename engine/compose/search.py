"""Chooses rhyme pairs first, then a template and the phrases that bring both lines to the metre."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.compose.bank import Bank, Filler, Opening
from engine.compose.cast import PREDICATES, TOPIC
from engine.compose.craft import Beat, craft
from engine.compose.templates import Line, Template, templates
from engine.pack import Pack
from engine.results import Options

STEP_BUDGET = 4000  # pairs and templates tried for one cast
_TEMPLATES_PER_PAIR = 8
_DRAFTS_PER_PAIR = 2
_CLOSENESS_PULL = 5.0
_SHARED_ENDINGS = 60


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
    bank: Bank
    template: Template
    lines: tuple[DraftLine, DraftLine]


def noise(rng: random.Random) -> float:
    """Gumbel noise: the best score plus this is a sample from the scores' softmax."""
    return -math.log(-math.log(rng.random() or 0.5))


def complete(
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


class Search:
    def __init__(self, bank: Bank, pack: Pack, options: Options, rng: random.Random) -> None:
        self._bank, self._pack, self._options, self._rng = bank, pack, options, rng
        self._craft = craft(pack.language)
        self._first_fits: dict[tuple[tuple[str, str], Beat, bool], list[tuple[Template, int]]] = {}
        lengths = self._craft.prosody.LENGTHS
        self._lengths = [lengths[options.metre]] if options.metre else list(lengths.values())
        self._key = self._craft.sounds.near_key if options.near_rhyme else self._craft.sounds.rhyme_key

    def drafts(self) -> Iterator[Draft]:
        """The likelier first, until the budget is spent."""
        by_endings = self._templates()
        steps = 0
        for roles, first, second in self._pairs(list(by_endings)):
            if steps > STEP_BUDGET:
                return
            steps += 1
            suitable = self._fitting(by_endings[roles], roles, first, second)
            if not suitable or not self._rhymes(first, second):
                continue
            found = 0
            for template, length in self._rng.sample(suitable, min(len(suitable), _TEMPLATES_PER_PAIR)):
                steps += 1
                if draft := self._fill(template, length, first, second):
                    yield draft
                    if (found := found + 1) == _DRAFTS_PER_PAIR:
                        break

    def _fitting(
        self, candidates: list[Template], roles: tuple[str, str], first: Filler, second: Filler
    ) -> list[tuple[Template, int]]:
        """The templates, each with a length, whose two lines can end in these phrases."""
        key = roles, first.phrase.beat, first.phrase.has_slot
        if key not in self._first_fits:
            self._first_fits[key] = [
                (template, length)
                for template in candidates
                for length in self._lengths
                if self._ends(template.lines[0], first, length)
            ]
        return [fit for fit in self._first_fits[key] if self._ends(fit[0].lines[1], second, fit[1])]

    def _ends(self, line: Line, ending: Filler, length: int) -> bool:
        if not ending.phrase.has_slot and line.needs_inner_slot:
            return False
        return bool(self._bank.fits(line, ending.phrase.beat, length))

    def _templates(self) -> dict[tuple[str, str], list[Template]]:
        cast, roles = self._bank.cast, self._bank.roles
        needed = {given.role for given in cast.given}
        voices = {self._options.style} if self._options.style else {cast.voice, "everyday"}
        if cast.mood == "sad":
            voices = voices - {"playful"} or {"everyday"}
        found = defaultdict(list)
        for template in templates(self._pack.language):
            if needed <= template.roles <= roles and template.suits(cast.kind, cast.mood):
                # Some readings have templates in one voice only.
                found[template.voice in voices].append(template)
        by_endings = defaultdict(list)
        for template in found[True] or [t for t in found[False] if t.voice != "playful"]:
            by_endings[template.lines[0].roles[-1], template.lines[1].roles[-1]].append(template)
        return by_endings

    def _pairs(self, endings: list[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], Filler, Filler]]:
        rhyming: dict[str, dict[str, list[Filler]]] = {}
        for role in dict.fromkeys(role for roles in endings for role in roles):
            rhyming[role] = defaultdict(list)
            for filler in self._bank.fillers(role):
                rhyming[role][self._key(filler.phrase.last)].append(filler)
        ranked = []
        for roles in endings:
            for key, firsts in rhyming[roles[0]].items():
                for second in rhyming[roles[1]].get(key, ())[:_SHARED_ENDINGS]:
                    for first in firsts:
                        pull = _CLOSENESS_PULL * (first.closeness + second.closeness)
                        ranked.append((pull + noise(self._rng), roles, first, second))
        ranked.sort(key=lambda pair: -pair[0])
        return (pair[1:] for pair in ranked)

    def _rhymes(self, first: Filler, second: Filler) -> bool:
        prosody, one, other = self._craft.prosody, first.phrase, second.phrase
        wanted = prosody.NEAR_RHYME if self._options.near_rhyme else prosody.FULL_RHYME
        return (
            one.stems.isdisjoint(other.stems)
            and not prosody.is_cheap(one.last, other.last, self._pack.vocabulary)
            and self._craft.sounds.rhyme(one.text, other.text, self._options.dialect) is wanted
        )

    def _fill(self, template: Template, length: int, first: Filler, second: Filler) -> Draft | None:
        said = first.phrase.stems | second.phrase.stems
        one = complete(self._bank, template.lines[0], first, length, said, self._rng)
        if one is None:
            return None
        other = complete(self._bank, template.lines[1], second, length, said | one.opening.stems, self._rng)
        if other is None or self._craft.clumsy.search(f"{one.text}\n{other.text}"):
            return None
        return Draft(self._bank, template, (one, other)) if _topic_comes_first(one.fillers + other.fillers) else None


def _topic_comes_first(fillers: tuple[Filler, ...]) -> bool:
    """A pronoun for the topic needs the topic before it."""
    for filler in fillers:
        if filler.role == TOPIC:
            return True
        if filler.phrase.refers and filler.role not in PREDICATES:
            return False
    return True
