"""Words related in meaning, as rows sorted by word: (word, relative, part of speech, trust)."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from engine.pack import Pack

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ", "ADV")
FULL_TRUST = 255
TRUST_BITS, POS_BITS = 8, 2


class Relatives:
    def __init__(self, pack: "Pack") -> None:
        self._vocabulary = pack.vocabulary
        self._starts = pack.array("relative_starts")
        # One number a relative: its row, then its part of speech, then how far it is trusted as a synonym.
        self._codes = pack.array("relatives")

    def synonyms(self, lemma: str, pos: str) -> dict[str, float]:
        """Those that the sources agree on, each with a trust from 0 to 1."""
        return {word: trust / FULL_TRUST for word, kind, trust in self._of(lemma) if trust and kind == pos}

    def all(self, lemma: str) -> list[str]:
        """Every synonym, hypernym and hyponym, in any sense."""
        return list(dict.fromkeys(word for word, _, _ in self._of(lemma)))

    def _of(self, lemma: str) -> list[tuple[str, str, int]]:
        if (row := self._vocabulary.index.get(lemma)) is None:
            return []
        rest, trusts = np.divmod(self._codes[self._starts[row] : self._starts[row + 1]], 1 << TRUST_BITS)
        rows, kinds = np.divmod(rest, 1 << POS_BITS)
        return [
            (self._vocabulary.words[row], PARTS_OF_SPEECH[kind], trust)
            for row, kind, trust in zip(rows.tolist(), kinds.tolist(), trusts.tolist(), strict=True)
        ]


@lru_cache(maxsize=8)
def relatives(pack: "Pack") -> Relatives:
    return Relatives(pack)
