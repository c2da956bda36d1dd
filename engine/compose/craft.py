"""What the composer needs from a language: its `prosody` and `agreement` modules and its cue words."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from engine.lang import Language
from engine.pack.vocabulary import Vocabulary
from engine.results import Rhyme
from engine.sounds import Sounds, sounds


class Beat(NamedTuple):
    """A stretch of a line: a sign for each syllable, and how its two edges meet their neighbours."""

    pattern: str = ""
    opens: str = ""
    closes: str = ""


class Noun(NamedTuple):
    """A noun phrase and what agrees with it."""

    text: str
    plural: bool = False
    gender: str = ""  # "m", "f" or unknown
    person: bool = False
    infinitive: bool = False  # its verbs follow an auxiliary


class Prosody(Protocol):
    FULL_RHYME: Rhyme
    NEAR_RHYME: Rhyme
    LENGTHS: dict[str, int]  # syllables up to the last stress, for "short" and "long"

    def beat(self, word: str) -> Beat | None: ...

    def join(self, left: Beat, right: Beat) -> Beat | None:
        """None when readers could count the seam in two ways."""

    def close(self, pattern: str) -> str:
        """The pattern of a phrase that ends a line, cut after its last stress."""

    def roughness(self, pattern: str) -> float | None:
        """How far a whole closed line is from an ideal one; None when it is not verse."""

    def is_cheap(self, first: str, second: str, vocabulary: Vocabulary) -> bool:
        """Whether two words rhyme only as one word, or one suffix, rhymes with itself."""


class Agreement(Protocol):
    def noun(self, text: str, vocabulary: Vocabulary) -> Noun:
        """Gender and number of a noun phrase, from its determiner and its head."""

    def introduce(self, text: str, head: str, vocabulary: Vocabulary) -> str:
        """A bare noun phrase with the determiner that it needs to be a subject."""

    def rewordings(self, noun: Noun) -> list[str]:
        """The same noun phrase with other determiners, for another rhythm."""

    def nominalise(self, word: str, vocabulary: Vocabulary) -> str | None:
        """A verb or adjective as a subject; None for any other word."""

    def opens_activity(self, word: str, following: str, vocabulary: Vocabulary) -> bool:
        """Whether a phrase that opens so is a verb's, used as a subject."""

    def singular(self, word: str) -> str:
        """A stem that a noun's singular and plural share."""

    def agree(self, word: str, mark: str, noun: Noun) -> str: ...

    def polish(self, line: str) -> str:
        """Contractions and other changes where phrases meet. They leave the metre alone."""


@dataclass(frozen=True)
class Craft:
    sounds: Sounds
    prosody: Prosody
    agreement: Agreement
    words: dict[str, frozenset[str]]
    slots: dict[str, dict[str, str]]  # those made from other roles
    clumsy: re.Pattern[str]
    optional_start: re.Pattern[str]
    loss: re.Pattern[str]
    hard_news: re.Pattern[str]
    peril: re.Pattern[str]
    exaggeration: re.Pattern[str]
    inflection: re.Pattern[str]
    stem_endings: list[str]
    chat_spellings: dict[str, str]
    head_first: bool
    at_age: str
    emoji: dict[str, str]  # by what people mean, where the official name says something else
    sequels: dict[str, str]  # how each role reads after a person's own line
    near_rhyme_cost: float
    tributes: dict[str, str]  # scenes by relation


@cache
def craft(language: Language) -> Craft:
    facts = language.table("composing")
    kin = facts["words"]["relations"].split() + facts["words"]["pets"].split()
    hard_news = facts["hard_news"].format(kin=f"({'|'.join(kin)})")
    return Craft(
        sounds(language),
        language.part("prosody"),
        language.part("agreement"),
        {name: frozenset(listed.split()) for name, listed in facts["words"].items()},
        facts["slots"],
        re.compile(facts["clumsy"], re.IGNORECASE | re.MULTILINE),
        re.compile(facts["optional_start"]),
        re.compile(facts["loss"].format(kin="|".join(kin))),
        re.compile(r"\b(?:{})".format(hard_news.replace("_", r"\s")), re.VERBOSE),
        re.compile(facts["peril"]),
        re.compile(facts["exaggeration"]),
        re.compile(facts["inflection"]),
        facts["stem_endings"],
        facts["chat_spellings"],
        facts["head_first"],
        facts["at_age"],
        facts["emoji"],
        facts["sequels"],
        facts["near_rhyme_cost"],
        {word: scene for scene, listed in facts["tributes"].items() for word in listed.split()},
    )
