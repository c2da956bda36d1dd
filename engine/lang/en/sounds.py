"""English stress and rhyme, by sound."""

import re
from functools import lru_cache

import pronouncing

from engine.lang.en.cmu import Phones, vowel_places
from engine.lang.en.endings import Ending, endings, likeness
from engine.lang.en.pronunciation import FACTS, in_context, pronunciations
from engine.results import Dialect, Rhyme
from engine.sounds import NEAR, spoken_words

_ARTICLES = frozenset({"a", "an", "the"})
_FUNCTION_WORDS = frozenset(FACTS["function_words"].split())
_SIGNS = str.maketrans("012", "-+?")
_GLIDED = re.compile(r"(?:[iy]re|our)[sd]?$")
_WRITTEN_RHYME = re.compile(r"[aeiouy]+[^aeiouy]*(?:e[sdnr]?|ing|y)?$")


@lru_cache(maxsize=1 << 16)
def stresses(word: str) -> str:
    return "".join(signs(said, usual(said)) for said in spoken_words(word))


def usual(word: str) -> Phones:
    """The likeliest pronunciation, or its everyday short form: "ev'ry", "fam'ly"."""
    first, *others = pronunciations(word) or [()]
    clipped = (
        p for p in others if len(vowel_places(p)) == len(vowel_places(first)) - 1 > 1 and p[-1] == first[-1]
    )
    return next(clipped, first)


def written_out(phones: Phones) -> str:
    """A sign for every vowel, as the dictionary stresses it."""
    return str(pronouncing.stresses(" ".join(phones))).translate(_SIGNS)


def signs(word: str, phones: Phones) -> str:
    pattern = written_out(phones)
    if _GLIDED.search(word) and re.search(r"A[YW]\d ER0", " ".join(phones)):  # fire, hour
        pattern = pattern.removesuffix("-")
    if len(pattern) == 1:
        return "-" if word in _ARTICLES else "?" if word.partition("'")[0] in _FUNCTION_WORDS else "+"
    return pattern


def rhyme_key(word: str) -> str:
    found = _endings(word)[1]
    return found[0].key if found else ""


def rhyme_keys(text: str, dialect: Dialect) -> tuple[str, ...]:
    return tuple(ending.key for ending in _endings(text)[1] if ending.beat == 1)


def near_key(word: str) -> str:
    found = _endings(word)[1]
    return found[0].outline if found else ""


def rhyme(first: str, second: str, dialect: Dialect) -> Rhyme:
    (word, ones), (other_word, others) = _endings(first), _endings(second)
    shared = [
        (one.syllables, one.onset == other.onset)
        for one in ones
        for other in others
        if one.vowel == other.vowel and one.rest == other.rest and one.beat == other.beat == 1
    ]
    if shared:
        # The longest shared ending decides: "Monday" and "Sunday" rhyme on more than "day".
        return Rhyme.IDENTICAL if word == other_word or max(shared)[1] else Rhyme.PERFECT
    return Rhyme.SLANT if closeness(first, second, dialect) >= NEAR else Rhyme.NONE


def closeness(first: str, second: str, dialect: Dialect) -> float:
    (word, ones), (other_word, others) = _endings(first), _endings(second)
    spelled_alike = _written(word) == _written(other_word)
    return max((likeness(one, other, spelled_alike) for one in ones for other in others), default=0.0)


@lru_cache(maxsize=1 << 16)
def _written(word: str) -> list[str]:
    return _WRITTEN_RHYME.findall(word)


@lru_cache(maxsize=1 << 16)
def _endings(text: str) -> tuple[str, tuple[Ending, ...]]:
    words = spoken_words(text)
    if not words:
        return "", ()
    return words[-1], tuple(ending for phones in in_context(words) for ending in endings(phones))
