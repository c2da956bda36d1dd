"""A pruned 4-gram model with interpolated absolute discounting, keyed by hash."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from engine.pack import Pack

ORDER = 4
BOUNDARY = "."
LOG_STEP = 0.06  # nats for each step of a stored byte
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FROM_BYTE = np.exp(-LOG_STEP * np.arange(256))

Hashes = NDArray[np.uint64]


def extend(contexts: Hashes, ids: NDArray[np.integer]) -> Hashes:
    """The hashes of n-grams, from those of their contexts and their last words."""
    mixed = (contexts + ids.astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
    return np.asarray(mixed ^ (mixed >> np.uint64(29)), dtype=np.uint64)


def short(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32)).astype(np.uint32)


class Ngrams:
    def __init__(self, pack: "Pack") -> None:
        self._index = pack.vocabulary.index
        # The last row stands for every unknown word.
        self._unigrams = pack.array("unigrams")
        self._keys = pack.array("ngram_keys")
        # Two bytes a key: its discounted probability, and the mass that it leaves to shorter contexts.
        self._values = pack.array("ngram_values")

    def log_probs(self, sentences: Sequence[Sequence[str]], order: int = ORDER) -> list[NDArray[np.float64]]:
        """The natural log probability of each token. Each sentence is read as following a full stop."""
        if not sentences:
            return []
        unknown, lookup = len(self._index), self._index.get
        ids = np.array([lookup(token, unknown) for tokens in sentences for token in (BOUNDARY, *tokens)])
        lengths = np.array([len(tokens) + 1 for tokens in sentences])
        starts = np.cumsum(lengths) - lengths
        depth = np.arange(len(ids)) - np.repeat(starts, lengths)

        probabilities = self._unigrams[ids].astype(np.float64)
        hashes = extend(np.zeros(len(ids), np.uint64), ids)
        _, leftover = self._find(hashes)
        for size in range(2, order + 1):
            hashes = extend(np.roll(hashes, 1), ids)
            own, next_leftover = self._find(hashes)
            mixed = own + np.roll(leftover, 1) * probabilities
            probabilities = np.where(depth >= size - 1, mixed, probabilities)
            leftover = next_leftover
        logs = np.log(probabilities)
        return [logs[start + 1 : start + length] for start, length in zip(starts, lengths, strict=True)]

    def unigram_log_probs(self, tokens: Sequence[str]) -> NDArray[np.float64]:
        ids = [self._index.get(token, len(self._index)) for token in tokens]
        return np.asarray(np.log(self._unigrams[ids]), dtype=np.float64)

    def _find(self, hashes: Hashes) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        keys = short(hashes)
        rows = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        found = self._keys[rows] == keys
        values = _FROM_BYTE[self._values[rows]]
        return np.where(found, values[:, 0], 0.0), np.where(found, values[:, 1], 1.0)
