"""The pack's words: their frequency, their standing and their grammar."""

from enum import IntFlag
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.text import fold

if TYPE_CHECKING:
    from engine.pack import Pack


class Flag(IntFlag):
    BARRED = 1  # offensive: never to be introduced
    NAME = 2  # mostly written with a capital
    OPEN = 4  # a real word in today's use, fit to be introduced


class Analysis(NamedTuple):
    word: str
    lemma: str
    pos: str  # Universal Dependencies
    features: str  # as spaCy prints them: "Gender=Fem|Number=Sing"
    seen: int


class Vocabulary:
    """Lower-case word forms, commonest first. A word's place is its row in every array."""

    def __init__(self, pack: "Pack") -> None:
        self.words = pack.strings("words")
        self.index = dict(zip(self.words, range(len(self.words)), strict=True))
        self.zipf = pack.array("zipf")  # log10 of uses in a billion words of today's language
        self.flags = pack.array("flags")
        self._tags = [tag.partition(" ")[::2] for tag in pack.strings("tags")]
        # Rows of (word, lemma, tag, count), by word and then commonest first.
        self._forms = pack.array("forms")
        self._form_starts = pack.array("form_starts")

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def has(self, word: str, flag: Flag) -> bool:
        return word in self.index and bool(int(self.flags[self.index[word]]) & flag.value)

    def frequency(self, word: str) -> float:
        return float(self.zipf[self.index[word]]) if word in self.index else 0.0

    def analyses(self, word: str) -> list[Analysis]:
        """The readings of a form, commonest first."""
        if (row := self.index.get(word)) is None:
            return []
        return self._read(self._forms[self._form_starts[row] : self._form_starts[row + 1]].tolist())

    def lemma(self, word: str) -> str:
        readings = self.analyses(word)
        return readings[0].lemma if readings else word

    def forms(self, lemma: str) -> list[Analysis]:
        """The attested forms of a lemma."""
        order, lemmas = self._by_lemma
        row = self.index.get(lemma, -1)
        start, end = np.searchsorted(lemmas, (row, row + 1))
        return self._read(self._forms[order[start:end]].tolist())

    def spellings(self, typed: str) -> list[str]:
        """The words that differ from a typed one only in case and accents, commonest first."""
        bare = fold(typed)
        found = [word for word in (bare, *self._accented.get(bare, ())) if word in self.index]
        return sorted(found, key=self.index.__getitem__)

    def _read(self, rows: list[list[int]]) -> list[Analysis]:
        words = self.words
        return [Analysis(words[word], words[lemma], *self._tags[tag], n) for word, lemma, tag, n in rows]

    @cached_property
    def _by_lemma(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self._forms[:, 1], kind="stable")
        return order, self._forms[order, 1].astype(np.int64)

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        accented = [word for word in self.words if not word.isascii()]
        found: dict[str, list[str]] = {}
        for word, bare in zip(accented, fold.__wrapped__("\n".join(accented)).split("\n"), strict=False):
            found.setdefault(bare, []).append(word)
        return found
