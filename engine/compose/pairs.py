"""The rhyme pairs open to a cast, each with the templates whose two lines can end in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, islice, product, repeat
from typing import NamedTuple

from engine.compose.bank import Bank, Filler, opening_sizes, roughness
from engine.compose.cast import OWN
from engine.compose.craft import Beat, craft
from engine.compose.templates import Line, Template, templates
from engine.lang import Language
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


class Need(NamedTuple):
    """All that decides which templates a cast can use."""

    given: frozenset[str]
    roles: frozenset[str]
    kind: str
    mood: str
    voices: frozenset[str]
    payoffs_only: bool

    def templates(self, language: Language) -> list[Template]:
        usable = [
            template
            for template in templates(language)
            if self.given <= template.roles <= self.roles
            and template.suits(self.kind, self.mood)
            and (self.mood != "sad" or not (template.voice == "playful" or "!" in template.text))
        ]
        # Some readings have templates in one voice only.
        voiced = [template for template in usable if template.voice in self.voices] or usable
        return [
            template for template in voiced if template.lines[1].needs_inner_slot or not self.payoffs_only
        ]


class Plan(NamedTuple):
    fits: dict[Roles, list[Fit]]  # by the roles that end the two lines
    lines: dict[tuple[Roles, int], Counter[tuple[Line, int]]]  # by side: each line's fits, as bits


@lru_cache(maxsize=256)
def _plan(need: Need, lengths: tuple[int, ...], language: Language) -> Plan:
    plan = Plan(defaultdict(list), defaultdict(Counter))
    for template, length in product(need.templates(language), lengths):
        roles = template.lines[0].roles[-1], template.lines[1].roles[-1]
        for side, line in enumerate(template.lines):
            plan.lines[roles, side][line, length] |= 1 << len(plan.fits[roles])
        plan.fits[roles].append((template, length))
    return plan


class PairSearch:
    def __init__(self, bank: Bank, pack: Pack, options: Options) -> None:
        self._bank, self._pack, self._options = bank, pack, options
        self._craft = craft(pack.language)
        metres = self._craft.prosody.LENGTHS
        self._lengths = [metres[options.metre]] if options.metre else list(metres.values())
        self._key = self._craft.sounds.near_key if options.near_rhyme else self._craft.sounds.rhyme_key
        cast = bank.cast
        voices = frozenset({options.style} if options.style else {cast.voice, "everyday"})
        given = frozenset(given.role for given in cast.given)
        need = Need(given, bank.roles, cast.kind, cast.mood, voices, cast.payoffs_only)
        self._plan = _plan(need, tuple(self._lengths), pack.language)
        self._fits = self._plan.fits
        # Templates share their lines and lines their rhythms, so each rhythm is tried once.
        self._opening_with = cache(self._find_opening_with)
        self._ending_in = cache(self._find_ending_in)

    def pairs(self) -> Iterator[Pair]:
        """The closest to the topic first."""
        for roles, first, second in islice(self._candidates(), STEP_BUDGET):
            fits = self._fitting(roles, first, second) if first.phrase.last != second.phrase.last else []
            if fits and self._rhymes(first, second):
                yield Pair(self._bank, first, second, fits)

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
    ) -> dict[tuple[int, int], dict[tuple[Beat, bool], int]]:
        """By a line's length and its opening's: the fits, as bits, that can open with each beat."""
        found: dict[tuple[int, int], dict[tuple[Beat, bool], int]] = defaultdict(dict)
        for (line, length), bits in self._plan.lines[roles, side].items():
            for size, beats in self._bank.openings(line).items():
                if size <= length:
                    known = found[length, size]
                    for key in zip(beats, repeat(line.needs_inner_slot)):
                        known[key] = known.get(key, 0) | bits
        return found

    def _rhymes(self, first: Filler, second: Filler) -> bool:
        one, other = first.phrase, second.phrase
        prosody = self._craft.prosody
        wanted = prosody.NEAR_RHYME if self._options.near_rhyme else prosody.FULL_RHYME
        return (
            one.stems.isdisjoint(other.stems)
            and _may_rhyme(one.last, other.last, self._pack)
            and self._craft.sounds.rhyme(one.text, other.text, self._options.dialect) is wanted
        )


@lru_cache(maxsize=1 << 14)
def _may_rhyme(one: str, other: str, pack: Pack) -> bool:
    tools = craft(pack.language)
    stressed = all(tools.sounds.stresses(word).strip("-") for word in (one, other))
    return stressed and not tools.prosody.is_cheap(one, other, pack.vocabulary)
