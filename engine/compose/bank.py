"""The phrases open to a cast, and the ways in which they complete a template's line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.compose.cast import GIVEN_ROLES, PREDICATES, Cast
from engine.compose.craft import Beat, Noun, craft
from engine.compose.phrases import Phrase, join, measure, realise, realise_fixed
from engine.compose.scenes import Source
from engine.compose.templates import Line
from engine.lang import Language
from engine.pack import Pack

_INFINITIVE = "do"
_MOST_OPENINGS = 400
_DOUBT, _CLIPPED = 0.35, 0.2


class Filler(NamedTuple):
    role: str
    phrase: Phrase
    closeness: float
    family: tuple[str, int] | None = None  # its scene and line


class Opening(NamedTuple):
    """A line up to its last slot."""

    text: str
    beat: Beat
    stems: frozenset[str]
    fillers: tuple[Filler, ...]


@lru_cache(maxsize=1 << 12)
def opening_sizes(ending: Beat, length: int, language: Language) -> tuple[int, ...]:
    """The syllables that a line still needs; one more when the seam can merge two vowels."""
    missing = length - len(craft(language).prosody.close(ending.pattern))
    return (missing, missing + 1) if ending.opens else (missing,)


@lru_cache(maxsize=1 << 16)
def roughness(opening: Beat, ending: Beat, length: int, language: Language) -> float | None:
    prosody = craft(language).prosody
    closed = prosody.close(ending.pattern)
    whole = join(opening, ending._replace(pattern=closed), language) if closed else None
    return prosody.roughness(whole.pattern) if whole and len(whole.pattern) == length else None


class Bank:
    def __init__(self, cast: Cast, pack: Pack) -> None:
        self.cast = cast
        self._noun = cast.noun._replace(text="")  # topics that agree alike share their phrases
        self._language = pack.language
        self._prosody = craft(pack.language).prosody
        self.worn = craft(pack.language).words["worn"]
        self._fillers: dict[str, list[Filler]] = {}
        self._leads: dict[tuple[tuple[str, ...], tuple[str, ...]], list[Opening]] = {}
        self._openings: dict[Line, dict[int, dict[Beat, list[Opening]]]] = {}

    @cached_property
    def roles(self) -> frozenset[str]:
        written = {role for source in self.cast.sources for role in source.scene.phrases}
        return frozenset({*craft(self._language).slots, *written, *(given.role for given in self.cast.given)})

    def fillers(self, role: str) -> list[Filler]:
        """The closest first."""
        if role not in self._fillers:
            unique: dict[str, Filler] = {}
            for filler in sorted(self._gather(role), key=lambda filler: -filler.closeness):
                unique.setdefault(filler.phrase.text, filler)
            self._fillers[role] = list(unique.values())
        return self._fillers[role]

    def fits(self, line: Line, ending: Beat, length: int) -> Iterator[tuple[list[Opening], float]]:
        """The openings that make a line of this length with an ending, grouped with their roughness."""
        by_size = self.openings(line)
        for size in opening_sizes(ending, length, self._language):
            for beat, openings in by_size.get(size, {}).items():
                if (rough := roughness(beat, ending, length, self._language)) is not None:
                    yield openings, rough

    def _gather(self, role: str) -> Iterator[Filler]:
        cast, language = self.cast, self._language
        if any(given.role == role for given in cast.given):
            phrases = (measure(given.text, language) for given in cast.given if given.role == role)
            yield from (Filler(role, phrase, 1.0) for phrase in phrases if phrase and phrase.last)
            return
        noun = self._noun._replace(infinitive=role == _INFINITIVE)
        for source in cast.sources:
            offered = _offered(source, role, noun, language)
            names_topic = source.describes and cast.noun.text
            yield from offered if names_topic else (f for f in offered if not f.phrase.refers)

    def openings(self, line: Line) -> dict[int, dict[Beat, list[Opening]]]:
        if line not in self._openings:
            openings = self._lead(line.fixed, line.roles[:-1])
            by_length: dict[int, dict[Beat, list[Opening]]] = defaultdict(lambda: defaultdict(list))
            for opening in openings:
                by_length[len(opening.beat.pattern)][opening.beat].append(opening)
            self._openings[line] = by_length
        return self._openings[line]

    def _lead(self, fixed: tuple[str, ...], roles: tuple[str, ...]) -> list[Opening]:
        """Fixed texts with slots between them. Many lines start alike, so each start is kept."""
        if (fixed, roles) not in self._leads:
            openings = [Opening("", Beat(), frozenset(), ())]
            if roles:
                openings = self._lead(fixed[:-1], roles[:-1])
                choices = [(filler.phrase, (filler,)) for filler in self._leading(roles[-1])]
                openings = list(self._extend(openings, choices[: _MOST_OPENINGS // max(len(openings), 1)]))
            said = realise_fixed(fixed[-1], self._noun, self._language)
            self._leads[fixed, roles] = list(self._extend(openings, [(phrase, ()) for phrase in said]))
        return self._leads[fixed, roles]

    def _leading(self, role: str) -> list[Filler]:
        room = self._prosody.LENGTHS["long"] - (1 if role in GIVEN_ROLES else 3)
        short = [filler for filler in self.fillers(role) if len(filler.phrase.beat.pattern) <= room]
        # What would suit any topic is mere padding before an ending, where the topic has words of its own.
        return [filler for filler in short if filler.closeness > 0.5] or short

    def _extend(
        self, openings: list[Opening], choices: Sequence[tuple[Phrase, tuple[Filler, ...]]]
    ) -> Iterator[Opening]:
        longest = self._prosody.LENGTHS["long"]
        for opening in openings:
            for phrase, fillers in choices:
                beat = join(opening.beat, phrase.beat, self._language)
                if beat and len(beat.pattern) < longest and opening.stems.isdisjoint(phrase.stems):
                    stems = opening.stems | phrase.stems
                    yield Opening(opening.text + phrase.text, beat, stems, opening.fillers + fillers)


@lru_cache(maxsize=1 << 10)
def _offered(source: Source, role: str, noun: Noun, language: Language) -> list[Filler]:
    """Kept, since the shared scenes offer the same phrases to every topic."""
    return [
        Filler(written_role, phrase, closeness, (source.scene.name, line))
        for written_role, shape in craft(language).slots.get(role, {role: "{}"}).items()
        for written, closeness, line in _written(source, written_role, language)
        for phrase in realise(shape.format(written), noun, language)
    ]


def _written(source: Source, role: str, language: Language) -> Iterator[tuple[str, float, int]]:
    listed = source.scene.phrases.get(role, {}).items()
    if role not in PREDICATES:
        yield from ((written, source.closeness, line) for written, line in listed)
    elif source.describes:
        # A reaction can suit any topic more easily than a statement about it can.
        closeness = source.closeness - _DOUBT * (source.closeness < 0.5)
        for written, line in listed:
            yield written, closeness, line
            if optional := craft(language).optional_start.match(written):
                yield written[optional.end() :], closeness - _CLIPPED, line


@lru_cache(maxsize=32)
def bank_for(cast: Cast, pack: Pack) -> Bank:
    return Bank(cast, pack)
