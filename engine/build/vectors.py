"""Trains skip-gram word vectors with gensim."""

import os
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engine.build.tokenised import Tokenised
from engine.pack.vectors import quantise, unit

DIMENSIONS = 100
EPOCHS = 3


def train_vectors(texts: Sequence[Tokenised], path: Path) -> None:
    from gensim.models import Word2Vec

    # Today's text is repeated, since it is scarce and its senses are the ones that people mean.
    lines = [line for text in texts for line in text.path.read_bytes().splitlines() * min(text.weight, 2)]
    random.Random(0).shuffle(lines)
    shuffled = path.with_suffix(".tokens")
    shuffled.write_bytes(b"\n".join(lines))
    del lines
    model = Word2Vec(
        corpus_file=str(shuffled),
        sg=1,
        vector_size=DIMENSIONS,
        window=5,
        min_count=3,
        sample=5e-5,
        epochs=EPOCHS,
        workers=os.cpu_count() or 1,
    )
    shuffled.unlink()
    np.savez(path, words=np.array(model.wv.index_to_key), vectors=model.wv.vectors)


def vector_table(trained: Path, index: dict[str, int]) -> np.ndarray:
    with np.load(trained) as saved:
        rows = np.array([index.get(word, -1) for word in saved["words"].tolist()])
        vectors = unit(saved["vectors"][rows >= 0])
    table = np.zeros((len(index), DIMENSIONS), np.int8)
    # Without the shared direction, unrelated words score near zero.
    table[rows[rows >= 0]] = quantise(vectors - vectors.mean(axis=0))
    return table
