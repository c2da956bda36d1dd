"""The plain reading of a Spanish line.

A word's shape is its stress signs, after "<" if it opens with a vowel and before ">" if it ends in one.
So the shapes of a line, joined, show each synalepha as "><".
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.lang import language
from engine.lang.es.sounds import ATONIC
from engine.lang.es.syllables import accents

_OPENS_WITH_VOWEL = re.compile(r"(?!h(?:ue|ie|ui))h?[aeiouáéíóúäëïöü]|y$")
_ENDS_IN_VOWEL = re.compile(r"(?:[aeiouáéíóúäëïöü]h?|(?<![aeiou])y)$")
# Between vowels these are the consonant of the next syllable: "pe-na yol-vi-do".
GLIDES = frozenset({"y", "o", "u", "e"})
_ARTICLES = frozenset({"el", "la", "lo", "los", "las", "al", "del", "un", "una", "es", "ser", "soy"})
_ALSO_NOUNS = frozenset(
    {"bajo", "sobre", "don"} | {f"{who}uestr{end}" for who in "nv" for end in ("o", "a", "os", "as")}
)
# The first word of these has no stress.
_LEANING = re.compile(r"(?:ya|puesto) que|(?:dos|tres|cuatro|cinco|diez|cien) mil|\w+nta y")
_LEANERS = frozenset(language("es").table("sounds")["leaning"].split())
_DEPEND_ON_NEIGHBOURS = GLIDES | _ALSO_NOUNS | _LEANERS


@lru_cache(maxsize=1 << 16)
def shape(word: str, stressed: bool | None = None) -> str:
    signs = accents(word)
    if stressed is False or (stressed is None and word in ATONIC):
        signs = "-" * len(signs)
    return "<" * bool(_OPENS_WITH_VOWEL.match(word)) + signs + ">" * bool(_ENDS_IN_VOWEL.search(word))


def shapes(words: Sequence[str]) -> list[str]:
    """Of a line or a half line, whose last word is always stressed."""
    found = list(map(shape, words))
    if "+" not in found[-1]:
        found[-1] = shape(words[-1], True)
    for place, word in enumerate(words[:-1]):
        if word not in _DEPEND_ON_NEIGHBOURS:
            continue
        following = words[place + 1]
        if word in GLIDES:
            found[place] = "->" if found[place + 1][0] == "<" else found[place]
        elif word in _LEANERS:
            found[place] = shape(word, not _LEANING.fullmatch(f"{word} {following}"))
        elif (place and words[place - 1] in _ARTICLES) or (word[1] == "u" and following in ATONIC):
            found[place] = shape(word, True)
    return found


def pattern(line: Sequence[str]) -> str:
    """The stresses of shapes said together. A line ends one syllable after its last stress."""
    signs = "".join(line).replace("-><", "")
    while "><" in signs:
        signs = signs.replace("+><+", "+").replace("+><-", "+")
    return signs.replace("<", "").replace(">", "").rstrip("-") + "-"
