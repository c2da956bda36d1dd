"""Counts, prunes and saves the n-gram model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.build.tokenised import Tokenised
from engine.pack.ngrams import LOG_STEP, ORDER, extend, short

_DISCOUNT = 0.9
_MOST_BY_SIZE = {2: 900_000, 3: 1_100_000, 4: 600_000}
_FEWEST_USES = 2  # an n-gram seen once is a quotation, not a figure


def count_ngrams(texts: Sequence[Tokenised], index: dict[str, int], path: Path) -> None:
    streams = [_ids(text.path, index) for text in texts]
    ids = np.concatenate(streams)
    weights = np.repeat(np.array([text.weight for text in texts], np.float32), [len(s) for s in streams])
    counts = np.bincount(ids, weights, minlength=len(index) + 1)
    unigrams = (counts + 1) / (counts + 1).sum()
    unigrams[-1] = unigrams.min()  # one unknown word is rare, however many there are

    # For each size: the kept n-grams' hashes and probabilities, and for each place its n-gram's row.
    hashes = extend(np.zeros(len(ids), np.uint64), ids)
    kept_hashes = [extend(np.zeros(len(counts), np.uint64), np.arange(len(counts)))]
    owns = [unigrams]
    leftovers: list[np.ndarray] = []
    rows = np.where(ids < len(index), ids, -1)
    for size in range(2, ORDER + 1):
        hashes, contexts = extend(np.roll(hashes, 1), ids), np.roll(rows, 1)
        places = np.flatnonzero((contexts >= 0) & (rows >= 0))
        unique, first, inverse, uses = np.unique(
            hashes[places], return_index=True, return_inverse=True, return_counts=True
        )
        weighted = np.bincount(inverse, weights[places], minlength=len(unique))
        frequent = np.flatnonzero(uses >= _FEWEST_USES)
        kept = frequent[np.argsort(-weighted[frequent], kind="stable")[: _MOST_BY_SIZE[size]]]
        context = contexts[places[first[kept]]]
        own = (weighted[kept] - _DISCOUNT) / counts[context]
        leftovers.append(1 - np.bincount(context, own, minlength=len(counts)))
        kept_hashes.append(unique[kept])
        owns.append(own)
        new_rows = np.full(len(unique), -1, np.int32)
        new_rows[kept] = np.arange(len(kept))
        rows = np.full(len(ids), -1, np.int32)
        rows[places] = new_rows[inverse]
        counts = weighted[kept]
    leftovers.append(np.ones(len(counts)))

    keys, order = np.unique(short(np.concatenate(kept_hashes)), return_index=True)
    values = np.stack([np.concatenate(owns), np.concatenate(leftovers)], axis=1)[order]
    as_bytes = np.clip(np.rint(-np.log(np.maximum(values, 1e-9)) / LOG_STEP), 0, 255).astype(np.uint8)
    np.savez(path, unigrams=unigrams.astype(np.float32), ngram_keys=keys, ngram_values=as_bytes)


def _ids(path: Path, index: dict[str, int]) -> np.ndarray:
    unknown = len(index)
    with path.open(encoding="utf-8") as lines:
        return np.fromiter((index.get(token, unknown) for line in lines for token in line.split()), np.int32)
