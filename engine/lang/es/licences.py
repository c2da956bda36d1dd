"""A poet's licences: vowels parted to gain a syllable, or joined to lose one, each at a cost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.lang import language
from engine.lang.es.shapes import GLIDES, pattern
from engine.lang.es.syllables import accents, nuclei, peak

COSTS: dict[str, float] = language("es").table("metre")
_LIKELIEST = 5
# An h that was once an f, and was still breathed in the Golden Age.
_BREATHED = re.compile(r"h(?:a(?:bl|[cglmrz]|da|st)|e(?:ch|ri|rm|nch)|i[cejlnz]|o(?:j|lg|nd)|u[imry])")
# Vowels that many speakers keep apart: su-a-ve, ru-i-do, glo-ri-o-so, con-fi-ar.
_OFTEN_PARTED = re.compile(
    r"^(?:sua|cruel|viud|fiel|via|orie|dia|pia|qui|triu)|[iu]os[oa]|[fr]i[aáeé]|ual|u[ií]"
)

Reading = tuple[float, str]  # cost and stresses


class Licence(NamedTuple):
    cost: float
    place: int  # of the word whose shape changes
    old: str
    new: str


def resized(words: Sequence[str], plain: list[str], change: int) -> Iterator[Reading]:
    """The readings that take just enough licences to gain or lose so many syllables."""
    found = _gains(words, plain) if change > 0 else _losses(words, plain)
    for chosen in combinations(sorted(found)[:_LIKELIEST], abs(change)):
        yield _taking(chosen, plain)


def shifted(words: Sequence[str], plain: list[str]) -> Iterator[Reading]:
    """The readings that gain a syllable in one place and lose one in another."""
    for loss in _losses(words, plain):
        for gain in _gains(words, plain):
            yield _taking((gain, loss), plain)


def _taking(licences: Iterable[Licence], plain: list[str]) -> Reading:
    line, total = plain.copy(), 0.0
    for cost, place, old, new in licences:
        line[place] = line[place].replace(old, new)
        total += cost
    return total, pattern(line)


def _gains(words: Sequence[str], plain: list[str]) -> Iterator[Licence]:
    last = len(words) - 1
    for place, word in enumerate(words):
        if place and plain[place][0] == "<" and (before := plain[place - 1])[-1] == ">":
            stressed = plain[place][1] == "+"
            cost = (
                COSTS["hiatus"]
                + COSTS["after_stress"] * (before[-2] == "+")
                + COSTS["after_light_word"] * ("+" not in before)
                + COSTS["before_stress"] * stressed
                + COSTS["before_last_stress"] * (stressed and place == last)
                + COSTS["before_breathed_h"] * bool(_BREATHED.match(word))
                + COSTS["before_conjunction"] * (word in GLIDES)
            )
            yield Licence(cost, place, "<", "")
        for cost, syllable, parted in _diaereses(word):
            signs = plain[place].strip("<>")
            if "+" in signs and (place < last or syllable <= signs.rindex("+")):
                yield Licence(cost, place, signs, signs[:syllable] + parted + signs[syllable + 1 :])


def _losses(words: Sequence[str], plain: list[str]) -> Iterator[Licence]:
    last = len(words) - 1
    for place, (word, own) in enumerate(zip(words, plain, strict=True)):
        for cost, syllable in _synaereses(word):
            signs = own.strip("<>")
            if place < last or syllable < signs.rindex("+"):
                joined = "+" if "+" in signs[syllable : syllable + 2] else "-"
                yield Licence(cost, place, signs, signs[:syllable] + joined + signs[syllable + 2 :])
        if place < last and word[-1] == "y" and own[-1] != ">" and plain[place + 1][0] == "<":
            yield Licence(COSTS["across_glide"], place, own, f"{own}>")
        glides = word in GLIDES or word.startswith(("hie", "hue", "hui"))
        if glides and place and own[0] != "<" and plain[place - 1][-1] == ">":
            yield Licence(COSTS["across_o" if word == "o" else "across_glide"], place, own, f"<{own}")


@lru_cache(maxsize=1 << 15)
def _diaereses(word: str) -> list[tuple[float, int, str]]:
    found = []
    for syllable, (vowels, sign) in enumerate(zip(nuclei(word), accents(word), strict=False)):
        if len(vowels[0]) > 1:
            often = bool(_OFTEN_PARTED.search(word))
            cost = (
                COSTS["diaeresis"]
                + COSTS["often_parted"] * often
                + COSTS["unstressed_diphthong"] * (sign == "-")
                + COSTS["firm_diphthong"] * (not often and vowels[0] in ("ie", "ue", "ié", "ué"))
            )
            parted = "--" if sign == "-" else "+-" if peak(vowels) == vowels.start() else "-+"
            found.append((cost, syllable, parted))
    return found


@lru_cache(maxsize=1 << 15)
def _synaereses(word: str) -> list[tuple[float, int]]:
    found = []
    for syllable, (one, other) in enumerate(pairwise(nuclei(word))):
        vowels = word[one.start() : other.end()].replace("h", "")
        if vowels == (one[0] + other[0]).replace("h", "") and not re.search("[äëïöü]", vowels):
            cost = (
                COSTS["synaeresis"]
                + COSTS["stressed_weak_vowel"] * bool(re.search("[íú]", vowels))
                + COSTS["unstressed_pair"] * ("+" not in accents(word)[syllable : syllable + 2])
            )
            found.append((cost, syllable))
    return found
