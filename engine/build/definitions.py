"""A vector for each word's definitions, reached through WordNet's English glosses in every language."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.parsing.porter import PorterStemmer
from gensim.parsing.preprocessing import STOPWORDS

from engine.build import wordnet
from engine.build.stages import Stages
from engine.pack import Pack
from engine.pack.vectors import Floats, quantise, unit
from engine.pack.vocabulary import Vocabulary

_SIZE = 96
_EPOCHS = 6
_HYPERNYM_WEIGHT = 0.5
_CORPUS_TRUST = 5.0  # how sharply a sense is favoured for agreeing with the word's use in the corpus
_PARENTS = (wordnet.HYPERNYM, wordnet.INSTANCE_OF, wordnet.SIMILAR)

Senses = dict[int, float]  # a weight for each synset's row


def definitions(pack: Pack, lexicons: Path, stages: Stages) -> None:
    table = np.load(stages.cached("synsets.npy", (_SIZE, _EPOCHS, _HYPERNYM_WEIGHT), _save_synset_vectors))
    senses = _weighted_senses(pack, lexicons)
    first = _mix(senses, table)
    # Wordnets list rare senses beside common ones. A linear map from the corpus's vectors tells them apart.
    used = unit(pack.vectors.table)
    known = first.any(axis=1)
    ridge = used[known].T @ used[known] + np.eye(used.shape[1], dtype=np.float32)
    expected = unit(used @ np.linalg.solve(ridge, used[known].T @ first[known]))
    np.save(pack.folder / "definitions.npy", quantise(_mix(senses, table, expected)))


def _mix(senses: Sequence[Senses], table: Floats, expected: Floats | None = None) -> Floats:
    mixed = np.zeros((len(senses), _SIZE), np.float32)
    for row, weighted in enumerate(senses):
        if weighted:
            vectors, weights = table[list(weighted)], np.array(list(weighted.values()))
            if expected is not None:
                weights *= np.exp(_CORPUS_TRUST * vectors @ expected[row])
            mixed[row] = weights @ vectors
    return unit(mixed)


def _weighted_senses(pack: Pack, lexicons: Path) -> list[Senses]:
    synsets, counts = wordnet.synsets(), wordnet.sense_counts()
    rows = {name: row for row, name in enumerate(synsets)}
    popularity: Counter[str] = Counter()
    for (_, name), count in counts.items():
        popularity[name] += count
    listed = wordnet.senses(pack.language, lexicons)

    def weight(lemma: str, name: str) -> float:
        uses = counts.get((lemma, name), popularity[name] ** 0.5)
        return float((1 + uses) ** 0.7 * (0.2 if synsets[name].linked(wordnet.INSTANCE_OF) else 1))

    found = (_senses_of(word, pack.vocabulary, listed) for word in pack.vocabulary.words)
    return [{rows[name]: weight(lemma, name) for name in names} for lemma, names in found]


def _senses_of(word: str, vocabulary: Vocabulary, listed: dict[str, list[str]]) -> tuple[str, list[str]]:
    """The lemma and synsets of the word's commonest reading that has any."""
    for reading in vocabulary.analyses(word)[:2]:
        names = listed.get(reading.lemma, [])
        if names := [name for name in names if wordnet.POS[name[-1]] == reading.pos] or names:
            return reading.lemma, names
    lemma = word if word in listed else word.removesuffix("s")
    return lemma, listed.get(lemma, [])


def _save_synset_vectors(path: Path) -> None:
    """Stems get vectors from the definitions that they share. A synset sums its stems' and its parents'."""
    synsets = wordnet.synsets()
    own = {name: _stems(" ".join((*synset.words, synset.definition))) for name, synset in synsets.items()}
    texts = [
        _stems(
            " ".join(word for parent in synset.linked(*_PARENTS)[:2] for word in synsets[parent].words[:2])
        )
        + own[name]
        for name, synset in synsets.items()
    ]
    shuffled = [texts[row] for row in np.random.default_rng(0).permutation(len(texts))]
    model = Word2Vec(shuffled, vector_size=_SIZE, window=10, min_count=2, sg=1, epochs=_EPOCHS, workers=1).wv
    counts = np.array([model.get_vecattr(stem, "count") for stem in model.index_to_key])
    stems = unit(model.vectors - model.vectors.mean(axis=0)) * np.log(len(texts) / counts)[:, None].clip(0, 7)
    index = model.key_to_index
    table = unit(
        np.array([stems[[index[s] for s in own[name] if s in index]].sum(axis=0) for name in synsets])
    )

    rows = {name: row for row, name in enumerate(synsets)}
    parents = [rows[next(iter(synset.linked(*_PARENTS)), name)] for name, synset in synsets.items()]
    inherited = table
    for _ in range(3):
        inherited = unit(table + _HYPERNYM_WEIGHT * inherited[parents])
    np.save(path, unit(inherited - inherited.mean(axis=0)))


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in re.findall("[a-z]{2,}", text.lower()) if word not in STOPWORDS]


_stem = cache(PorterStemmer().stem)
