"""Lines that any reader counts alike: plain synalepha, and no seam that is open to doubt."""

import re
from functools import lru_cache

from engine.compose.craft import Beat
from engine.lang.es.sounds import stresses
from engine.lang.es.syllables import by_ear
from engine.pack.vocabulary import Vocabulary
from engine.results import Rhyme
from engine.text import fold

FULL_RHYME = Rhyme.CONSONANT
NEAR_RHYME = Rhyme.ASSONANT
LENGTHS = {"short": 7, "long": 10}

_VOWEL, _GLIDE, _LINK, _SPENT_LINK = "vowel", "glide", "link", "spent link"
_OPENS_WITH_VOWEL = re.compile(r"h?[aeiou]")
_OPENS_WITH_GLIDE = re.compile(r"h?[iu][aeoáéó]")
_VERB_ENDING = re.compile(
    r"([aei]r(se|me|te|l[oae]s?|[áé]n?|ía)?|[aií]d[oa]s?|[ae]ndo|aban?|ían?|[aei]mos|[ai]ste|[ae]ron|[éóí])$"
)


def beat(word: str) -> Beat | None:
    """A number or a set of initials is said as several words, with the beat on the last."""
    whole: Beat | None = None
    for place, said in enumerate(reversed(by_ear(word))):
        part = _beat(said)
        if part and place:
            part = join(part._replace(pattern="-" * len(part.pattern)), whole) if whole else None
        whole = part
    return whole


def _beat(word: str) -> Beat | None:
    pattern, bare = stresses(word), fold(word)
    if not pattern:
        return None
    if bare in ("y", "e", "o", "u"):
        return Beat(pattern, _LINK, _LINK)
    opens = _GLIDE if _OPENS_WITH_GLIDE.match(word) else _VOWEL if _OPENS_WITH_VOWEL.match(bare) else ""
    closes = _GLIDE if bare[-1] == "y" else _VOWEL if bare.rstrip("h").endswith(tuple("aeiou")) else ""
    return Beat(pattern.replace("?", "-"), opens, closes)


def join(left: Beat, right: Beat) -> Beat | None:
    if not left.closes or not right.opens:
        return Beat(left.pattern + right.pattern, left.opens, right.closes)
    seam = left.pattern[-1] + right.pattern[0]
    # "hoy es", "de hielo" and "casa y el" can each be read two ways.
    if left.closes in (_GLIDE, _SPENT_LINK) or right.opens in (_GLIDE, _SPENT_LINK):
        return None
    pattern = left.pattern[:-1] + ("+" if "+" in seam else "-") + right.pattern[1:]
    opens = _SPENT_LINK if left.opens == _LINK and len(left.pattern) == 1 else left.opens
    closes = _SPENT_LINK if right.closes == _LINK and len(right.pattern) == 1 else right.closes
    return Beat(pattern, opens, closes)


def close(pattern: str) -> str:
    return pattern.rstrip("-")


@lru_cache(maxsize=4096)
def roughness(pattern: str) -> float | None:
    stressed = {place for place, sign in enumerate(pattern, 1) if sign == "+"}
    if len(pattern) == LENGTHS["short"]:
        return 0.3 * (6 in stressed)
    if len(pattern) != LENGTHS["long"] or not (6 in stressed or {4, 8} <= stressed):
        return None
    # A stress just before a main one blurs it.
    blurring = {5, 9} if 6 in stressed else {3, 5, 7, 9}
    return 0.5 * len(stressed & blurring)


def is_cheap(first: str, second: str, vocabulary: Vocabulary) -> bool:
    shorter, longer = sorted((fold(first), fold(second)), key=len)
    if len(shorter) > 2 and longer.endswith(shorter):
        return True
    if all(word.endswith("mente") and len(word) > 7 for word in (first, second)):
        return True
    return all(_VERB_ENDING.search(word) and _may_be_verb(word, vocabulary) for word in (first, second))


def _may_be_verb(word: str, vocabulary: Vocabulary) -> bool:
    readings = vocabulary.analyses(word)
    verbal = sum(reading.seen for reading in readings if "VerbForm" in reading.features)
    return verbal >= 0.3 * sum(reading.seen for reading in readings)
