"""What the engine is asked and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

MAX_LINE_CHARS = 200
MAX_REWRITE_LINES = 16
MAX_COUNT = 50
METHODS = ("default", "paper")
STYLES = ("lyrical", "playful", "everyday")
METRES = ("short", "long")

Span = tuple[int, int]


class Rhyme(StrEnum):
    CONSONANT = "consonant"
    ASSONANT = "assonant"
    PERFECT = "perfect"
    SLANT = "slant"
    IDENTICAL = "identical"
    NONE = "none"

    @property
    def is_full(self) -> bool:
        return self in (Rhyme.CONSONANT, Rhyme.PERFECT)

    @property
    def is_near(self) -> bool:
        return self in (Rhyme.ASSONANT, Rhyme.SLANT)


@dataclass(frozen=True)
class Dialect:
    """Sound mergers to assume. A language ignores those that it does not have."""

    seseo: bool = True
    yeismo: bool = True


@dataclass(frozen=True)
class Options:
    lang: str | None = None  # always wins
    lang_hint: str | None = None  # decides only when the text itself does not
    seed: int | None = None  # drawn at random when absent, and reported in the answer
    count: int | None = None  # each job has its own default
    method: str = "default"
    style: str | None = None
    metre: str | None = None  # "short" (8 syllables) or "long" (11 in Spanish, 10 in English)
    near_rhyme: bool = False
    dialect: Dialect = Dialect()
    avoid: frozenset[tuple[str, ...]] = frozenset()  # results, as their lines, not to give again


@dataclass(frozen=True)
class Verse:
    lines: tuple[str, ...]
    rhyme: Rhyme
    marks: tuple[tuple[Span, ...], ...]  # for each line: its rhyme word, or the words that changed
    score: float = 0.0
    parts: Mapping[str, float] = field(default_factory=dict)
    source: str = ""  # the template or the edits behind it


@dataclass(frozen=True)
class RhymeWord:
    word: str
    rhyme: Rhyme
    syllables: int


@dataclass(frozen=True)
class ScannedLine:
    text: str
    syllables: int
    stress: str
    scheme: str
    rhyme: Rhyme  # with the line before
    metre: str = ""  # its name, in the line's language


@dataclass(frozen=True)
class Rewritten:
    """The alternatives for one pair of lines, best first; none when nothing faithful exists."""

    original: tuple[str, ...]  # cleaned; a single line when it is the odd last one
    original_rhyme: Rhyme
    alternatives: tuple[Verse, ...] = ()
    word_rhymes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # offered instead


Item = TypeVar("Item")


@dataclass(frozen=True)
class Answer(Generic[Item]):
    lang: str
    items: tuple[Item, ...]
    seed: int
    method: str
    engine_version: str
    pack_version: str
