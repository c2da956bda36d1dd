"""What every language's `sounds` module offers. Words may have any case."""

from typing import Protocol, cast

from engine.lang import Language
from engine.results import Dialect, Rhyme


class Sounds(Protocol):
    def stresses(self, word: str) -> str:
        """One sign a syllable, as said inside a line: "+" stressed, "-" not, "?" either.

        Empty when the word cannot be pronounced.
        """

    def rhyme_key(self, word: str) -> str:
        """Equal for words that end alike, from the stressed vowel, in every dialect."""

    def near_key(self, word: str) -> str:
        """Equal for words that may be a near rhyme."""

    def rhyme(self, first: str, second: str, dialect: Dialect) -> Rhyme:
        """How two words, or the ends of two lines, rhyme. A line's words decide between pronunciations."""


def sounds(language: Language) -> Sounds:
    return cast(Sounds, language.part("sounds"))
