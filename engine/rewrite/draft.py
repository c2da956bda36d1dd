"""A line as words that can be edited and written out again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.results import Span
from engine.text import WORD, plain, tokens

NEW = -1


class Word(NamedTuple):
    text: str  # as typed
    form: str  # lower case, with its accents
    lemma: str = ""
    pos: str = ""
    tag: str = ""  # the parser's fine tag, then its features
    relation: str = ""
    head: int = NEW
    place: int = NEW  # in the original line
    glued: bool = False  # no space before it
    moved: bool = False

    @property
    def is_pause(self) -> bool:
        return not any(letter.isalnum() for letter in self.text)


Words = tuple[Word, ...]
COMMA = Word(",", ",", pos="PUNCT", glued=True)


@lru_cache(maxsize=1 << 14)
def fresh(text: str) -> Words:
    """Words that the writer did not type."""
    pieces = text.replace(",", " , ").split()
    return tuple(COMMA if piece == "," else Word(piece, plain(piece)) for piece in pieces)


def ending_in(kept: Words, text: str) -> Words:
    return kept + fresh(text)


def moved(words: Iterable[Word]) -> Words:
    return tuple(word._replace(moved=True) for word in words)


def spelled(words: Sequence[Word]) -> str:
    return "".join(word.form if word.glued else f" {word.form}" for word in words).lstrip()


def trimmed(words: Sequence[Word]) -> Words:
    """Without commas at either end, or two in a row."""
    kept: list[Word] = []
    for word in words:
        if word.form != "," or (kept and kept[-1].form != ","):
            kept.append(word)
    return tuple(kept[:-1] if kept and kept[-1].form == "," else kept)


class Edit(NamedTuple):
    kind: str  # swap, move, addition, reaction or aside: each has its weight
    name: str
    cost: float


@dataclass(frozen=True)
class Line:
    """Only a line's last sentence is edited. What comes before and after it stays as typed."""

    before: str
    words: Words
    after: str
    capital: bool  # the sentence opens with one
    shouted: bool
    lower: bool = False  # the writer uses no capitals
    beside: Words = ()  # the other line of the pair
    runs_on: bool = False  # its sentence goes on in the next line

    @property
    def is_question(self) -> bool:
        return "?" in self.after or self.before.endswith("¿")

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        earlier = WORD.findall(plain(self.before))
        return frozenset((*earlier, *(name for word in self.words for name in (word.form, word.lemma))))

    def children(self, place: int) -> list[Word]:
        return [word for word in self.words if word.head == place != word.place]

    def ancestors(self, place: int) -> list[Word]:
        """A word, then its head, and so on to the root."""
        chain = [self.words[place]]
        while chain[-1].head != chain[-1].place and len(chain) <= len(self.words):
            chain.append(self.words[chain[-1].head])
        return chain

    def span(self, place: int) -> Span:
        """From the first to past the last word that depends on a word."""
        return self._spans[place]

    @cached_property
    def _spans(self) -> list[Span]:
        spans = [(place, place + 1) for place in range(len(self.words))]
        for word in self.words:
            for above in self.ancestors(word.place):
                start, end = spans[above.place]
                spans[above.place] = min(start, word.place), max(end, word.place + 1)
        return spans


@dataclass(frozen=True)
class Draft:
    line: Line
    words: Words
    edits: tuple[Edit, ...] = ()

    def edited(self, words: Sequence[Word], kind: str, name: str, cost: float) -> "Draft":
        return replace(self, words=trimmed(words), edits=(*self.edits, Edit(kind, name, cost)))

    @cached_property
    def is_padded(self) -> bool:
        return any(edit.kind in ("addition", "reaction", "aside") for edit in self.edits)

    @cached_property
    def ending(self) -> str:
        """The last few words: enough to choose between pronunciations."""
        return spelled(self.words[-4:])

    @cached_property
    def last_word(self) -> str:
        return self.ending.rpartition(" ")[2]

    @cached_property
    def tokens(self) -> list[str]:
        return [*tokens(spelled(self.words)), "."]

    def written(self) -> tuple[str, tuple[Span, ...]]:
        """The text, in the writer's capitals, and the spans that changed."""
        text, after, marks = self.line.before, self.line.after, list[Span]()
        for index, word in enumerate(self.words):
            if self.is_padded and index == len(self.line.words):  # an addition stays out of a quotation
                text, after = text + after.removesuffix(rest := after.lstrip('"”»)')), rest
            gap = "" if word.glued or not index else " "
            start = len(text) + len(gap)
            text += gap + self._cased(word, first=not index)
            if (word.place == NEW or word.moved) and not word.is_pause:
                joined = marks and not text[marks[-1][1] : start].strip(" ,")
                marks.append((marks.pop()[0] if joined else start, len(text)))
        # An aside inside a sentence is closed as it was opened.
        is_open = self.line.runs_on and not after and not self.line.lower and self.ends_in_aside
        return text + "," * is_open + after, tuple(marks)

    @property
    def ends_in_aside(self) -> bool:
        return (
            next((word for word in reversed(self.words) if word.place != NEW or word is COMMA), None) is COMMA
        )

    def _cased(self, word: Word, first: bool) -> str:
        line, text = self.line, word.text
        if line.shouted:
            return text.upper()
        if line.lower:
            return text.lower()
        if first and line.capital:
            return text[0].upper() + text[1:]
        if word.place == 0 and not first and word.pos != "PROPN" and text[1:] == text[1:].lower():
            return text if word.lemma == text != text.lower() else text.lower()
        return text
