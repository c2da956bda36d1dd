"""English metre: the foot that the stresses follow, and how many feet there are."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mode
from typing import TYPE_CHECKING

from engine.lang.en.pronunciation import in_context, pronunciations
from engine.lang.en.sounds import signs, usual, written_out
from engine.sounds import spoken_words

if TYPE_CHECKING:
    from engine.pack import Pack

_FEET = {"iambic": "-+", "trochaic": "+-", "anapestic": "--+", "dactylic": "+--", "amphibrachic": "-+-"}
_LENGTHS = ("", "", "dimeter", "trimeter", "tetrameter", "pentameter", "hexameter", "heptameter", "octameter")
# What it costs to put a syllable, as its word stresses it, in a weak or a strong place of the foot.
# "S" is a content word of one syllable, which bends more easily than a syllable inside a longer word.
_STRAIN = {"+-": 1.0, "S-": 0.4, "-+": 0.7, "?+": 0.1}
_LIFTED = 0.15  # an unstressed syllable between two others takes a beat with ease
_OPENING = 0.4  # a line's first two syllables are often inverted
_UNUSUAL_FOOT = 0.02
_MOST_STRAIN = 0.2  # a syllable, for a line to count as regular
_POEM_WEIGHT = 1.5
_AROUND = 8  # lines


def measure(lines: Sequence[str], pack: "Pack") -> list[tuple[str, str, str]]:
    spoken = [spoken_words(line) for line in lines]
    plain = [_word_patterns(words) for words in spoken]
    lengths = [sum(map(len, line)) for line in plain]
    patterns = []
    for place, (words, line) in enumerate(zip(spoken, plain, strict=True)):
        around = lengths[max(place - _AROUND, 0) : place + _AROUND + 1]
        usual_length = mode(around)
        if abs(usual_length - lengths[place]) == 1 and 2 * around.count(usual_length) > len(around):
            line = _resized(words, line, usual_length - lengths[place])
        patterns.append("".join(line))
    overall = {foot: sum(_strain(pattern, foot) for pattern in patterns) / len(lines) for foot in _FEET}
    return [
        (*_fit(pattern, overall), " ".join(words[-2:]))
        for pattern, words in zip(patterns, spoken, strict=True)
    ]


def read_as(line: str, foot: str) -> tuple[int, bool]:
    """A line's length in everyday speech, and whether it keeps to a foot."""
    pattern = "".join(_word_patterns(spoken_words(line)))
    return len(pattern), _strain(pattern, foot) <= _MOST_STRAIN


def _word_patterns(words: list[str]) -> list[str]:
    found = []
    for place, word in enumerate(words):
        fitting = in_context(words[max(place - 1, 0) : place + 1])
        own = signs(word, usual(word) if fitting == pronunciations(word) else fitting[0])
        found.append("S" if own == "+" else own)
    return found


def _resized(words: list[str], line: list[str], change: int) -> list[str]:
    """With one word said in its longer or shorter form, if any has one: "temp-er-ate", "fi-er"."""
    for place, word in enumerate(words):
        for phones in pronunciations(word):
            if len(other := written_out(phones)) == len(line[place]) + change:
                return [*line[:place], other, *line[place + 1 :]]
    return line


def _fit(pattern: str, overall: dict[str, float]) -> tuple[str, str]:
    """Syllables that may go either way follow the foot that best suits the line and its poem."""
    foot = min(_FEET, key=lambda foot: _strain(pattern, foot) + _POEM_WEIGHT * overall[foot])
    beats = _beats(foot, len(pattern))
    stress = "".join(
        beat if sign == "?" else sign for sign, beat in zip(pattern.replace("S", "+"), beats, strict=True)
    )
    feet = beats.count("+")
    regular = _strain(pattern, foot) <= _MOST_STRAIN and 2 <= feet < len(_LENGTHS)
    return stress, f"{foot} {_LENGTHS[feet]}" if regular else ""


def _beats(foot: str, length: int) -> str:
    return (_FEET[foot] * length)[:length]


@lru_cache(maxsize=1 << 12)
def _strain(pattern: str, foot: str) -> float:
    total = 0.0
    for place, (sign, beat) in enumerate(zip(pattern, _beats(foot, len(pattern)), strict=True)):
        cost = _STRAIN.get(sign + beat, 0.0)
        if sign + beat == "-+" and not {"+", "S"} & set(pattern[max(place - 1, 0) : place + 2]):
            cost = _LIFTED
        if place == len(pattern) - 1 and sign + beat == "S-":  # the rhyme word is never passed over
            cost = _STRAIN["+-"]
        total += cost * (_OPENING if place < 2 and foot == "iambic" else 1)
    return total / max(len(pattern), 1) + _UNUSUAL_FOOT * (foot != "iambic")
