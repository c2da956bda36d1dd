"""Spanish stress and rhyme, by sound."""

import re
from functools import lru_cache

from engine.lang import language
from engine.lang.es.syllables import accents, by_ear, nuclei, peak
from engine.results import Dialect, Rhyme
from engine.sounds import NEAR, spoken_words
from engine.text import fold

_FACTS = language("es").table("sounds")
ATONIC = frozenset(_FACTS["atonic"].split())
# Tradition scans the indefinite article as stressed, but it is too light to carry a line's beat.
_LIGHT = ATONIC | {"un", "una", "unos", "unas"}

_SPELLING = re.compile(r"[cs]h|ll|rr|[qg]u(?=[eiéí])|ck|([bdfmpstz])\1|.")
_PHONEMES = {
    **dict(zip("áéíóúäëïöü", "aeiouaeiou", strict=True)),
    **{"ch": "C", "sh": "S", "ll": "L", "rr": "R", "qu": "k", "gu": "g", "ck": "k"},
    **{"c": "k", "q": "k", "v": "b", "w": "u", "h": "", "x": "ks"},
}
_SOFT = {"c": "z", "g": "j"}
_FINAL_VOWEL = str.maketrans("iu", "eo")


@lru_cache(maxsize=1 << 16)
def stresses(word: str) -> str:
    return "".join("-" * len(accents(said)) if said in _LIGHT else accents(said) for said in _said(word))


def rhyme_key(word: str) -> str:
    return _ending(word)[0]


def rhyme_keys(text: str, dialect: Dialect) -> tuple[str, ...]:
    key = _ending(text)[0]
    return (_merged(key, dialect),) if key else ()


def near_key(word: str) -> str:
    return _ending(word)[1]


def rhyme(first: str, second: str, dialect: Dialect) -> Rhyme:
    (one, one_vowels), (other, other_vowels) = _ending(first), _ending(second)
    if not one or one_vowels != other_vowels:
        return Rhyme.NONE
    if _merged(one, dialect) != _merged(other, dialect):
        return Rhyme.ASSONANT
    return Rhyme.IDENTICAL if fold(_said(first)[-1]) == fold(_said(second)[-1]) else Rhyme.CONSONANT


def closeness(first: str, second: str, dialect: Dialect) -> float:
    return {Rhyme.NONE: 0.0, Rhyme.ASSONANT: NEAR}.get(rhyme(first, second, dialect), 1.0)


def _merged(key: str, dialect: Dialect) -> str:
    key = key.replace("z", "s").replace("ss", "s") if dialect.seseo else key
    return key.replace("L", "y") if dialect.yeismo else key


def _said(text: str) -> list[str]:
    return [said for word in spoken_words(text) for said in by_ear(word)]


@lru_cache(maxsize=1 << 16)
def _ending(text: str) -> tuple[str, str]:
    """The sounds from the last stressed vowel, and the vowels that count for assonance."""
    if not (said := _said(text)):
        return "", ""
    word = said[-1]
    peaks = [peak(nucleus) for nucleus in nuclei(word)[accents(word).rindex("+") :]]
    vowels = [_phonemes(word[place]) for place in peaks]
    final = vowels[-1].translate(_FINAL_VOWEL) if len(vowels) > 1 else ""
    return _phonemes(word[peaks[0] :]), vowels[0] + final


def _phonemes(letters: str) -> str:
    def sound(found: re.Match[str]) -> str:
        spelling, following = found[0], letters[found.end() : found.end() + 1]
        if spelling in _SOFT and following and following in "eiéí":
            return _SOFT[spelling]
        if spelling == "y" and not (following and following in "aeiouáéíóú"):
            return "i"
        return found[1] or _PHONEMES.get(spelling, spelling)

    return _SPELLING.sub(sound, letters)
