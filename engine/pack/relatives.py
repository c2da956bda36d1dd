"""Words related in meaning to each word: WordNet's relatives, and synonyms with a degree of trust."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from engine.pack import Pack

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")
FULL_TRUST = 255
RELATIVE = np.dtype([("word", "<u4"), ("pos", "u1"), ("trust", "u1"), ("in_wordnet", "?")])


class Relatives:
    def __init__(self, pack: "Pack") -> None:
        self._vocabulary = pack.vocabulary
        # Each word's rows lie between its start and the next word's.
        self._starts = pack.array("relative_starts")
        self._rows = pack.array("relatives")

    def synonyms(self, lemma: str, pos: str) -> dict[str, float]:
        """Those that several sources agree on, each with a trust from 0 to 1."""
        return {
            self._vocabulary.words[word]: trust / FULL_TRUST
            for word, kind, trust, _ in self._of(lemma)
            if trust and PARTS_OF_SPEECH[kind] == pos
        }

    def in_wordnet(self, lemma: str) -> list[str]:
        """Every synonym, hypernym and hyponym, in any sense."""
        rows = dict.fromkeys(word for word, _, _, is_listed in self._of(lemma) if is_listed)
        return [self._vocabulary.words[row] for row in rows]

    def _of(self, lemma: str) -> list[tuple[int, int, int, bool]]:
        if (row := self._vocabulary.index.get(lemma)) is None:
            return []
        return list(self._rows[self._starts[row] : self._starts[row + 1]].tolist())


@lru_cache(maxsize=8)
def relatives(pack: "Pack") -> Relatives:
    return Relatives(pack)
