"""The rhyme pairs open to a cast, each with the templates whose two lines can end in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice, product
from typing import NamedTuple

from engine.compose.bank import Bank, Filler, opening_sizes, roughness
from engine.compose.cast import OWN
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

    @property
    def stars(self) -> int:
        return self.first.phrase.stars + self.second.phrase.stars if self.closeness > OWN else 0

    @property
    def written_together(self) -> bool:
        return self.closeness > OWN and self.first.family == self.second.family


class PairSearch:
    def __init__(self, bank: Bank, pack: Pack, options: Options) -> None:
        self._bank, self._pack, self._options = bank, pack, options
        self._craft = craft(pack.language)
        metres = self._craft.prosody.LENGTHS
        self._lengths = [metres[options.metre]] if options.metre else list(metres.values())
        self._key = self._craft.sounds.near_key if options.near_rhyme else self._craft.sounds.rhyme_key
        self._fits: dict[Roles, list[Fit]] = defaultdict(list)
        for template, length in product(self._suitable_templates(), self._lengths):
            self._fits[template.lines[0].roles[-1], template.lines[1].roles[-1]].append((template, length))
        # Templates share their lines and lines their rhythms, so each rhythm is tried once.
        self._opening_with = cache(self._find_opening_with)
        self._ending_in = cache(self._find_ending_in)

    def pairs(self) -> Iterator[Pair]:
        """The closest to the topic first."""
        for roles, first, second in islice(self._candidates(), STEP_BUDGET):
            fits = self._fitting(roles, first, second) if first.phrase.last != second.phrase.last else []
            if fits and self._rhymes(first, second):
                yield Pair(self._bank, first, second, fits)

    def _suitable_templates(self) -> list[Template]:
        cast = self._bank.cast
        needed = {given.role for given in cast.given}
        usable = [
            template
            for template in templates(self._pack.language)
            if needed <= template.roles <= self._bank.roles
            and template.suits(cast.kind, cast.mood)
            and (cast.mood != "sad" or not (template.voice == "playful" or "!" in template.text))
        ]
        voices = {self._options.style} if self._options.style else {cast.voice, "everyday"}
        # Some readings have templates in one voice only.
        voiced = [template for template in usable if template.voice in voices] or usable
        return [
            template for template in voiced if template.lines[1].needs_inner_slot or not cast.payoffs_only
        ]

    def _candidates(self) -> Iterator[tuple[Roles, Filler, Filler]]:
        """Lazily, since a topic's own phrases are often enough."""
        tiers: dict[str, dict[float, list[Filler]]] = {}
        for role in dict.fromkeys(role for roles in self._fits for role in roles):
            by_closeness = groupby(self._bank.fillers(role), key=lambda filler: filler.closeness)
            tiers[role] = {closeness: list(fillers) for closeness, fillers in by_closeness}

        @cache
        def by_rhyme(role: str, closeness: float) -> dict[str, list[Filler]]:
            found = defaultdict(list)
            for filler in tiers[role][closeness]:
                found[self._key(filler.phrase.last)].append(filler)
            return found

        joins = [(roles, *pair) for roles in self._fits for pair in product(tiers[roles[0]], tiers[roles[1]])]
        for roles, one, other in sorted(joins, key=lambda join: -join[1] - join[2]):
            for key, firsts in by_rhyme(roles[0], one).items():
                for first, second in product(firsts, by_rhyme(roles[1], other).get(key, ())):
                    yield roles, first, second

    def _fitting(self, roles: Roles, first: Filler, second: Filler) -> list[Fit]:
        fitting = self._ending_in(roles, 0, first.phrase.beat, first.phrase.has_slot)
        if fitting:
            fitting &= self._ending_in(roles, 1, second.phrase.beat, second.phrase.has_slot)
        found = []
        while fitting:
            found.append(self._fits[roles][fitting.bit_length() - 1])
            fitting ^= 1 << (fitting.bit_length() - 1)
        return found

    def _find_ending_in(self, roles: Roles, side: int, ending: Beat, has_slot: bool) -> int:
        """A bit for each fit whose line on this side can end in such a phrase."""
        found, language = 0, self._pack.language
        for length in self._lengths:
            for size in opening_sizes(ending, length, language):
                for (opening, needs_slot), bits in self._opening_with(roles, side)[length, size].items():
                    if (has_slot or not needs_slot) and roughness(
                        opening, ending, length, language
                    ) is not None:
                        found |= bits
        return found

    def _find_opening_with(
        self, roles: Roles, side: int
    ) -> dict[tuple[int, int], Counter[tuple[Beat, bool]]]:
        """By a line's length and its opening's: the fits, as bits, that can open with each beat."""
        lines: Counter[tuple[Line, int]] = Counter()
        for place, (template, length) in enumerate(self._fits[roles]):
            lines[template.lines[side], length] |= 1 << place
        found: dict[tuple[int, int], Counter[tuple[Beat, bool]]] = defaultdict(Counter)
        for (line, length), bits in lines.items():
            for size, beats in self._bank.openings(line).items():
                for beat in beats:
                    found[length, size][beat, line.needs_inner_slot] |= bits
        return found

    def _rhymes(self, first: Filler, second: Filler) -> bool:
        prosody, one, other = self._craft.prosody, first.phrase, second.phrase
        wanted = prosody.NEAR_RHYME if self._options.near_rhyme else prosody.FULL_RHYME
        return (
            one.stems.isdisjoint(other.stems)
            and all(self._craft.sounds.stresses(phrase.last).strip("-") for phrase in (one, other))
            and not prosody.is_cheap(one.last, other.last, self._pack.vocabulary)
            and self._craft.sounds.rhyme(one.text, other.text, self._options.dialect) is wanted
        )
