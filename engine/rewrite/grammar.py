"""What every language's `rewriting` package offers."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple, Protocol, cast

from engine.lang import Language
from engine.pack import Pack
from engine.pack.vocabulary import Vocabulary
from engine.results import Dialect
from engine.rewrite.draft import Draft, Line, Word, Words

_LEAST_SHARE, _AGAINST_PARSER = 0.25, 0.65


class Site(NamedTuple):
    """A stretch at the end of a draft that a synonym could replace."""

    section: str  # of the thesaurus
    key: str  # its dictionary form
    rebuild: Callable[[str], Words | None]  # the draft's words with a synonym, inflected and agreeing
    doubt: float = 0.0


class Clause(NamedTuple):
    """A line's last clause, which decides what may be added to the line."""

    words: Words
    act: str  # "say", "order", or "bare" when it has no finite verb
    tags: Set[str]  # its tense and person
    verb: Word | None
    fillings: Mapping[str, str]  # for the additions' `{slots}`


class Grammar(Protocol):
    # The cost of moving a constituent to the front or the end, by role. Other roles stay put.
    TO_FRONT: Mapping[str, float]
    TO_END: Mapping[str, float]
    SET_OFF: frozenset[str]  # roles that take a comma at the front
    COORDINATORS: frozenset[str]
    CLASSES: Mapping[str, frozenset[str]]  # these two come from `rewriting.toml`
    PATTERNS: Mapping[str, str]

    def respell(self, word: str, vocabulary: Vocabulary) -> str:
        """A hastily typed word as the parser knows it, in as many letters."""

    def retag(self, words: Words, vocabulary: Vocabulary) -> Words:
        """The parse, with the parser's habitual slips mended."""

    def is_finite(self, word: Word) -> bool: ...

    def role(self, line: Line, word: Word, pack: Pack) -> str:
        """What a dependent is to its clause. "link" opens it, "verb" and "chain" make its verb group."""

    def turns(self, draft: Draft, pack: Pack) -> Iterable[Draft]:
        """The language's own ways to give an unedited line another ending."""

    def unfronted(self, clause: Words) -> Words:
        """A clause as it must read once the phrase that opened it has left."""

    def sites(self, draft: Draft, pack: Pack) -> Iterable[Site]: ...

    def last_clause(self, line: Line) -> Clause: ...

    def mend(self, words: Words) -> Words:
        """Spellings that depend on the next word."""

    def faintness(self, first: str, second: str, dialect: Dialect) -> float:
        """The cost of two rhyming ends being hard to hear as such: 0 for a full, stressed rhyme."""


def readings(word: Word, vocabulary: Vocabulary) -> dict[str, float]:
    """The parts of speech that a word may have here, each with its doubt: the parser's, and common others."""
    seen = vocabulary.analyses(word.form)
    common = {one.pos for one in seen if one.seen > _LEAST_SHARE * sum(each.seen for each in seen)}
    return dict.fromkeys(sorted(common), _AGAINST_PARSER * (word.pos in common)) | {word.pos: 0.0}


def grammar(language: Language) -> Grammar:
    return cast(Grammar, language.part("rewriting"))
