"""The rhyme pairs open to a cast, each with the templates whose two lines can end in it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.compose.bank import Bank, Filler
from engine.compose.craft import Beat, craft
from engine.compose.templates import Line, Template, templates
from engine.pack import Pack
from engine.results import Options

STEP_BUDGET = 6000  # pairs of endings tried for one cast

Roles = tuple[str, str]
Fit = tuple[Template, int]  # with the lines' length


class Pair(NamedTuple):
    bank: Bank
    first: Filler
    second: Filler
    fits: list[Fit]

    @property
    def words(self) -> frozenset[str]:
        return frozenset((self.first.phrase.last, self.second.phrase.last))

    @property
    def closeness(self) -> float:
        return (self.first.closeness + self.second.closeness) / 2


class PairSearch:
    def __init__(self, bank: Bank, pack: Pack, options: Options) -> None:
        self._bank, self._pack, self._options = bank, pack, options
        self._craft = craft(pack.language)
        lengths = self._craft.prosody.LENGTHS
        self._lengths = [lengths[options.metre]] if options.metre else list(lengths.values())
        self._key = self._craft.sounds.near_key if options.near_rhyme else self._craft.sounds.rhyme_key
        self._templates = self._suitable_templates()
        self._first_fits: dict[tuple[Roles, Beat, bool], list[Fit]] = {}

    def pairs(self) -> Iterator[Pair]:
        """The closest to the topic first."""
        for roles, first, second in self._candidates()[:STEP_BUDGET]:
            fits = self._fitting(roles, first, second) if first.phrase.last != second.phrase.last else []
            if fits and self._rhymes(first, second):
                yield Pair(self._bank, first, second, fits)

    def _suitable_templates(self) -> dict[Roles, list[Template]]:
        cast = self._bank.cast
        needed = {given.role for given in cast.given}
        usable = [
            template
            for template in templates(self._pack.language)
            if needed <= template.roles <= self._bank.roles
            and template.suits(cast.kind, cast.mood)
            and (cast.mood != "sad" or template.voice != "playful")
        ]
        voices = {self._options.style} if self._options.style else {cast.voice, "everyday"}
        by_endings = defaultdict(list)
        # Some readings have templates in one voice only.
        for template in [template for template in usable if template.voice in voices] or usable:
            by_endings[template.lines[0].roles[-1], template.lines[1].roles[-1]].append(template)
        return by_endings

    def _candidates(self) -> list[tuple[Roles, Filler, Filler]]:
        rhyming: dict[str, dict[str, list[Filler]]] = {}
        for role in dict.fromkeys(role for roles in self._templates for role in roles):
            rhyming[role] = defaultdict(list)
            for filler in self._bank.fillers(role):
                rhyming[role][self._key(filler.phrase.last)].append(filler)
        found = [
            (roles, first, second)
            for roles in self._templates
            for key, firsts in rhyming[roles[0]].items()
            for second in rhyming[roles[1]].get(key, ())
            for first in firsts
        ]
        return sorted(found, key=lambda pair: -pair[1].closeness - pair[2].closeness)

    def _fitting(self, roles: Roles, first: Filler, second: Filler) -> list[Fit]:
        key = roles, first.phrase.beat, first.phrase.has_slot
        if key not in self._first_fits:
            self._first_fits[key] = [
                (template, length)
                for template in self._templates[roles]
                for length in self._lengths
                if self._ends(template.lines[0], first, length)
            ]
        return [fit for fit in self._first_fits[key] if self._ends(fit[0].lines[1], second, fit[1])]

    def _ends(self, line: Line, ending: Filler, length: int) -> bool:
        if line.needs_inner_slot and not ending.phrase.has_slot:
            return False
        return bool(self._bank.fits(line, ending.phrase.beat, length))

    def _rhymes(self, first: Filler, second: Filler) -> bool:
        prosody, one, other = self._craft.prosody, first.phrase, second.phrase
        wanted = prosody.NEAR_RHYME if self._options.near_rhyme else prosody.FULL_RHYME
        return (
            one.stems.isdisjoint(other.stems)
            and not prosody.is_cheap(one.last, other.last, self._pack.vocabulary)
            and self._craft.sounds.rhyme(one.text, other.text, self._options.dialect) is wanted
        )
