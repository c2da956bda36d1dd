"""How often one lemma depends on another.

Relations are `subj`, `obj`, `adj`, `adv`, `conj`, `compound`, `verb` (an infinitive or gerund
complement), `particle`, and `prep:<word>` for a noun reached through a preposition.
"""

from bisect import bisect_left
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from engine.pack import Pack

WORD_BITS = 20


class Arcs:
    def __init__(self, pack: "Pack") -> None:
        self._vocabulary = pack.vocabulary
        self.relations = pack.strings("relations")
        self._relation_index = {name: row for row, name in enumerate(self.relations)}
        # Each head's keys (relation above, dependent below) lie sorted between its start and the next.
        self._starts = pack.array("arc_starts")
        self._keys = pack.array("arc_keys")
        self._counts = pack.array("arc_counts")

    def count(self, head: str, relation: str, dependent: str) -> int:
        index = self._vocabulary.index
        if head not in index or dependent not in index or relation not in self._relation_index:
            return 0
        key = self._relation_index[relation] << WORD_BITS | index[dependent]
        start, end = self._starts[index[head] : index[head] + 2].tolist()
        place = bisect_left(self._keys, key, start, end)
        return int(self._counts[place]) if place < end and self._keys[place] == key else 0

    def frame(self, head: str) -> dict[str, int]:
        """How often a head takes each relation."""
        if (row := self._vocabulary.index.get(head)) is None:
            return {}
        rows = slice(self._starts[row], self._starts[row + 1])
        totals = np.bincount(self._keys[rows] >> WORD_BITS, self._counts[rows])
        return {self.relations[kind]: int(totals[kind]) for kind in np.flatnonzero(totals)}
