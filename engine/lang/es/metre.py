"""Spanish metre. Each line is read plainly, and then drawn toward the measure of the lines around it."""

import re
from collections.abc import Iterator, Sequence
from math import log
from typing import TYPE_CHECKING

from engine.lang.es.licences import COSTS, Reading, resized, shifted
from engine.lang.es.shapes import pattern, shape, shapes
from engine.lang.es.syllables import ACCENTED, by_ear
from engine.sounds import spoken_words
from engine.spelling import as_meant

if TYPE_CHECKING:
    from engine.pack import Pack

_PREFIXES = "bi tri tetra penta hexa hepta octo enea deca endeca dodeca trideca - pentadeca hexadeca"
_NAMES = {size: f"{prefix}sílabo" for size, prefix in enumerate(_PREFIXES.split(), 2)} | {14: "alejandrino"}
# Measures made of two half lines, each counted as a line of its own.
_HALVES = {14: ((7, 7),), 12: ((6, 6), (7, 5), (5, 7)), 16: ((8, 8),), 18: ((9, 9),), 10: ((5, 5),)}
_CLASSIC = (7, 8, 11, 14)
_LONGEST = 20
_AROUND = 8
_OLD_SPELLINGS = {"á": "a", "é": "e", "ó": "o", "ú": "u"}
_ASKING = re.compile(r"(¿(?:a |de |por )?a?d)o(?=(?:nde)?\b)", re.IGNORECASE)


def measure(lines: Sequence[str], pack: "Pack") -> list[tuple[str, str, str]]:
    if not any(letter in line for line in lines for letter in ACCENTED):
        lines = [" ".join(as_meant(word, pack.vocabulary) for word in spoken_words(line)) for line in lines]
    spoken = [said_words(line) for line in lines]
    plain = [shapes(words) if words else [] for words in spoken]
    patterns = [pattern(line) if line else "" for line in plain]
    lengths = list(map(len, patterns))
    votes = [
        _vote(words, lengths[n], _around(lengths, n)) if lengths[n] > 11 else lengths[n]
        for n, words in enumerate(spoken)
    ]
    found = []
    for n, (words, stress) in enumerate(zip(spoken, patterns, strict=True)):
        if 0 < len(stress) <= _LONGEST:
            stress = _best(words, plain[n], stress, votes[n], _around(votes, n))
        found.append((stress, _NAMES.get(len(stress), ""), words[-1] if words else ""))
    return found


def said_words(line: str) -> list[str]:
    typed = spoken_words(_ASKING.sub(r"\1ó", line) if "¿" in line else line)
    return [said for word in typed for said in by_ear(_OLD_SPELLINGS.get(word, word))]


def _around(values: list[int], place: int) -> list[int]:
    return values[max(place - _AROUND, 0) : place] + values[place + 1 : place + _AROUND + 1]


def _vote(words: list[str], length: int, around: list[int]) -> int:
    """Among long lines, a line's measure is that of its halves if they need no licence."""
    if 2 * sum(other > 11 for other in around) >= len(around):
        for total in _HALVES:
            if (
                total >= 12
                and -1 <= total - length <= 2
                and any(not cost for cost, _ in _halved(words, total, 0))
            ):
                return total
    return length


def _best(words: list[str], plain: list[str], stress: str, vote: int, around: list[int]) -> str:
    length, limps = len(stress), limp(stress)
    if length < 12 and not limps and 2 * around.count(length) > len(around):
        return stress
    best = (float("inf"), stress)
    for rarity, total in sorted(
        (_rarity(total, total in (length, vote), around), total) for total in {length, vote, *around}
    ):
        if rarity >= best[0] or abs(total - length) > 3:
            continue
        readings: list[Reading] = []
        if total in _HALVES and (total > 12 or 3 * around.count(total) > len(around)):
            readings += [
                (cost + COSTS["short_halves"] * (total < 14), read) for cost, read in _halved(words, total, 2)
            ]
        whole = [(0.0, stress)] if total == length else list(resized(words, plain, total - length))
        if total == length and limps:
            whole += shifted(words, plain)
        uncut = COSTS["uncut"] if total >= 14 else 0.1
        readings += [(cost + uncut + limp(read), read) for cost, read in whole if len(read) == total]
        if (total, length) == (14, 13):  # the pause falls inside a word
            readings.append((COSTS["cut_word"], f"{stress[:5]}+-{stress[6:]}"))
        best = min([best, *((rarity + cost, read) for cost, read in readings)])
    return best[1]


def _rarity(total: int, is_own: bool, around: list[int]) -> float:
    share = around.count(total) + COSTS["own_vote"] * is_own
    return -COSTS["pull"] * log(share) + COSTS["unusual_measure"] * (total not in _CLASSIC)


def limp(stress: str) -> float:
    """A hendecasyllable rests on its sixth syllable, or on its fourth and eighth."""
    if len(stress) != 11 or stress[5] == "+" or stress[3] == stress[7] == "+":
        return 0.0
    return COSTS["only_fourth" if stress[3] == "+" else "no_rest"]


def _halved(words: list[str], total: int, most_licences: int) -> Iterator[Reading]:
    for cut in range(1, len(words)):
        left = shapes(words[:cut])
        first = pattern(left)
        if len(first) > total // 2 + 1 + most_licences:
            return
        for size, other_size in _HALVES[total]:
            if (spare := most_licences - abs(len(first) - size)) < 0:
                continue
            right = shapes(words[cut:])
            second = pattern(right)
            if (
                abs(len(second) - other_size) <= spare
                and (one := _sized(words[:cut], left, first, size))
                and (other := _sized(words[cut:], right, second, other_size))
            ):
                light = COSTS["cut_after_light_word"] * ("+" not in shape(words[cut - 1]))
                yield light + one[0] + other[0], one[1] + other[1]


def _sized(words: list[str], plain: list[str], stress: str, size: int) -> Reading | None:
    if len(stress) == size:
        return 0.0, stress
    return min(
        (read for read in resized(words, plain, size - len(stress)) if len(read[1]) == size), default=None
    )
