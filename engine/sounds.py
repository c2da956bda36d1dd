"""What every language's `sounds` module offers. Words may have any case."""

import re
from typing import Protocol, cast

from engine.lang import Language
from engine.results import Dialect, Rhyme
from engine.text import tidy, words

NEAR = 0.6  # the least closeness that is heard as a rhyme with no stanza around it

# Custom emoji and mentions, :shortcodes:, links and smileys.
_SILENT = re.compile(
    r"<(?:a?:\w+:|[@#][!&]?)\d+>|:[a-z_]\w+:|https?://\S+|(?<!\S)(?:[:;]-?[DPpOo3]|<3+|[xX]D+)(?!\w)"
)
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}(?!\d))")
_MAY_BE_UNSAID = re.compile(r"[\d<:;D]")
_LONGEST_NUMBER = 12


class Sounds(Protocol):
    def stresses(self, word: str) -> str:
        """One sign a syllable, as said inside a line: "+" stressed, "-" not, "?" either.

        Empty when the word cannot be pronounced.
        """

    def rhyme_key(self, word: str) -> str:
        """Equal for words that end alike, from the stressed vowel, in every dialect."""

    def rhyme_keys(self, text: str, dialect: Dialect) -> tuple[str, ...]:
        """Every way that a word or a line may end in a dialect. Full rhymes share one."""

    def near_key(self, word: str) -> str:
        """Equal for words that may be a near rhyme."""

    def rhyme(self, first: str, second: str, dialect: Dialect) -> Rhyme:
        """How two words, or the ends of two lines, rhyme. A line's words decide between pronunciations."""

    def closeness(self, first: str, second: str, dialect: Dialect) -> float:
        """How alike the same two ends sound, from 0 to 1 for a full rhyme. It grades near rhymes."""


def sounds(language: Language) -> Sounds:
    return cast(Sounds, language.part("sounds"))


def audible(text: str) -> str:
    """A line without the parts that nobody reads aloud."""
    line = tidy(text)
    return _THOUSANDS.sub("", _SILENT.sub(" ", line)) if _MAY_BE_UNSAID.search(line) else line


def spoken_words(text: str) -> list[str]:
    return [text.lower()] if text.isalpha() else words(audible(text))


def spell_number(digits: str, code: str, style: str = "cardinal") -> list[str]:
    from num2words import num2words

    if len(digits) > _LONGEST_NUMBER or (len(digits) > 1 and digits.startswith("0")):
        return [word for digit in digits for word in spell_number(digit, code)]
    return words(num2words(int(digits), lang=code, to=style))
