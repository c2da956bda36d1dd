"""Unit vectors, one row a word, stored as bytes. A word without one has a row of zeros."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.pack.vocabulary import Vocabulary

Floats = NDArray[np.float32]


def unit(vectors: NDArray[np.floating] | NDArray[np.int8]) -> Floats:
    floats = vectors.astype(np.float32)
    lengths = np.sqrt(np.einsum("...i,...i", floats, floats))[..., None]
    return np.asarray(floats / np.maximum(lengths, 1e-9), dtype=np.float32)


def quantise(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    peaks = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    return np.asarray(np.rint(vectors / peaks * 127), dtype=np.int8)


class Vectors:
    def __init__(self, table: NDArray[np.int8], vocabulary: Vocabulary) -> None:
        self.table = table
        self._index = vocabulary.index

    def of(self, words: Sequence[str]) -> Floats:
        rows = np.array([self._index.get(word, -1) for word in words], dtype=np.int64)
        vectors = unit(self.table[rows])
        vectors[rows < 0] = 0
        return vectors

    def mean(self, words: Iterable[str]) -> Floats:
        return unit(self.of(list(words)).sum(axis=0))

    def similarity(self, first: str, second: str) -> float:
        one, other = self.of([first, second])
        return float(one @ other)
