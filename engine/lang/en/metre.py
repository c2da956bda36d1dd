"""English metre: the foot that the stresses follow, and how many feet there are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.lang.en.pronunciation import in_context, pronunciations
from engine.lang.en.sounds import signs, usual
from engine.sounds import spoken_words

if TYPE_CHECKING:
    from engine.pack import Pack

_FEET = {"iambic": "-+", "trochaic": "+-", "anapestic": "--+", "dactylic": "+--", "amphibrachic": "-+-"}
_LENGTHS = ("", "", "dimeter", "trimeter", "tetrameter", "pentameter", "hexameter", "heptameter", "octameter")
# What it costs to find a syllable, as the words stress it, in a place of the foot.
_STRAIN = {"+-": 1.0, "-+": 0.6, "?+": 0.1}
_MOST_STRAIN = 0.25  # a syllable, for a line to count as regular
_POEM_WEIGHT = 0.5


def measure(lines: Sequence[str], pack: "Pack") -> list[tuple[str, str, str]]:
    spoken = [spoken_words(line) for line in lines]
    patterns = [_pattern(words) for words in spoken]
    overall = {foot: sum(_strain(pattern, foot) for pattern in patterns) / len(lines) for foot in _FEET}
    return [
        (*_fit(pattern, overall), " ".join(words[-2:]))
        for pattern, words in zip(patterns, spoken, strict=True)
    ]


def _pattern(words: list[str]) -> str:
    pattern = ""
    for place, word in enumerate(words):
        fitting = in_context(words[max(place - 1, 0) : place + 1])
        pattern += signs(word, usual(word) if fitting == pronunciations(word) else fitting[0])
    return pattern


def _fit(pattern: str, overall: dict[str, float]) -> tuple[str, str]:
    """Syllables that may go either way follow the foot that best suits the line and its poem."""
    foot = min(_FEET, key=lambda foot: _strain(pattern, foot) + _POEM_WEIGHT * overall[foot])
    beats = _beats(foot, len(pattern))
    stress = "".join(beat if sign == "?" else sign for sign, beat in zip(pattern, beats, strict=True))
    feet = beats.count("+")
    regular = _strain(pattern, foot) <= _MOST_STRAIN and 2 <= feet < len(_LENGTHS)
    return stress, f"{foot} {_LENGTHS[feet]}" if regular else ""


def _beats(foot: str, length: int) -> str:
    return (_FEET[foot] * length)[:length]


@lru_cache(maxsize=1 << 12)
def _strain(pattern: str, foot: str) -> float:
    places = zip(pattern, _beats(foot, len(pattern)), strict=True)
    return sum(_STRAIN.get(sign + beat, 0.0) for sign, beat in places) / max(len(pattern), 1)
