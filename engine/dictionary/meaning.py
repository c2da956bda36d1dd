"""How near words are to a subject: by their definitions, and by the company that they keep."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.pack.vectors import Floats, unit
from engine.sounds import spoken_words
from engine.spelling import as_meant

_DEFINITION_SHARE = 0.5
_WORD_BESIDE_SUBJECT = 0.25
_EMPTY_WORD = 6.5  # Zipf: so common that it says nothing of the subject


class Meaning:
    def __init__(self, pack: Pack, words: Sequence[str], about: str) -> None:
        vocabulary = pack.vocabulary
        self._tables = (pack.definitions.table, pack.vectors.table)
        subject = [as_meant(word, vocabulary) for word in spoken_words(about)]
        if about and not any(word in vocabulary for word in subject):
            raise EngineError(Problem.UNKNOWN_TOPIC, f'I do not know the subject "{about}".', suggestions=())
        shares = dict.fromkeys(words, _WORD_BESIDE_SUBJECT) | dict.fromkeys(subject, 1.0)
        known = [word for word in shares if word in vocabulary]
        rows = [vocabulary.index[word] for word in known]
        weights = np.clip(_EMPTY_WORD - vocabulary.zipf[rows], 0.1, 1) * [shares[word] for word in known]
        self._targets = [unit(weights @ unit(table[rows])) for table in self._tables]

    def nearness(self, rows: NDArray[np.uint32]) -> Floats:
        defined, used = (
            cosines(table, rows, target) for table, target in zip(self._tables, self._targets, strict=True)
        )
        return _DEFINITION_SHARE * defined + (1 - _DEFINITION_SHARE) * used


def cosines(table: NDArray[np.int8], rows: NDArray[np.integer], target: Floats) -> Floats:
    vectors = table.take(rows, axis=0).astype(np.float32)
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors @ target / np.maximum(lengths, 1), np.float32)
