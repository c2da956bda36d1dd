"""Iambic lines of four or five feet."""

from functools import lru_cache

from engine.compose.craft import Beat
from engine.lang.en.sounds import rhyme, stresses
from engine.pack.vocabulary import Vocabulary
from engine.results import Dialect, Rhyme

FULL_RHYME = Rhyme.PERFECT
NEAR_RHYME = Rhyme.SLANT
LENGTHS = {"short": 8, "long": 10}

# A word of one syllable bends to the metre more than a syllable inside a longer word does.
_ALONE = {"+": "S", "-": "w", "?": "x"}
_STRESSED = "+S"
_ROUGHEST = 1.0
_COST_ON_BEAT = {"+": 0.0, "S": 0.0, "?": 0.05, "x": 0.1}


def beat(word: str) -> Beat | None:
    # Of two stresses side by side, a compound keeps the first ("baseball") and initials the last ("TV").
    pattern = stresses(word).replace("++", "+?" if len(word) > 4 else "?+")
    return Beat(_ALONE.get(pattern, pattern)) if pattern else None


def join(left: Beat, right: Beat) -> Beat | None:
    return Beat(left.pattern + right.pattern)


def close(pattern: str) -> str:
    return "" if pattern.endswith(("-", "w", "+?")) else pattern


@lru_cache(maxsize=1 << 15)
def roughness(pattern: str) -> float | None:
    if len(pattern) not in LENGTHS.values():
        return None
    cost = 0.0
    for place in range(0, len(pattern), 2):
        weak, strong, following = pattern[place], pattern[place + 1], pattern[place + 2 : place + 3] or "w"
        if weak in _STRESSED and strong not in _STRESSED:
            # An inverted foot: usual at the start, and bearable later on words of one syllable.
            if (
                following == "+"
                or (place and following == "S")
                or place == len(pattern) - 2
                or (place and weak == "+")
            ):
                return None
            cost += 0.7 if weak == "+" else 0.3 if strong == "x" or not place else 0.5
        elif weak in "xw" and strong == "w" and following == "S" and pattern[place + 3] in _STRESSED:
            cost += 0.5  # two light syllables and then two stresses pass for two feet: "when a hot shower"
        elif weak == "+" or strong == "w" or (strong == "-" and following == "+"):
            return None
        elif strong in _STRESSED:
            cost += 0.15 * (weak == "S")
        else:
            cost += _COST_ON_BEAT.get(strong, 0.3) + 0.2 * (following == "S")
    return cost if cost <= _ROUGHEST else None


def is_cheap(first: str, second: str, vocabulary: Vocabulary) -> bool:
    return rhyme(first, second, Dialect()) is Rhyme.IDENTICAL
