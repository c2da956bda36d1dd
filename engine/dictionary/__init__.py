"""Rhymes for a word, ranked by meaning: full rhymes first, then near ones."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from engine.dictionary.index import NEAR_MARK, rhyme_index
from engine.dictionary.meaning import Meaning
from engine.errors import EngineError, Problem
from engine.pack import Pack
from engine.results import Dialect, Options, RhymeWord
from engine.sounds import sounds, spoken_words
from engine.spelling import as_meant

DEFAULT_COUNT = 60
_MOST_FULL = 40
_MOST_NEAR = 30
_NEAR_TRIES = 60
_FULL_CANDIDATES = 700
_NEAR_CANDIDATES = 400
_USABILITY = 0.55 / 255


def find_rhymes(pack: Pack, word: str, about: str, options: Options) -> list[RhymeWord]:
    """`word` may be a phrase, whose last word rhymes. `about` steers the ranking toward a subject."""
    vocabulary, ear, index = pack.vocabulary, sounds(pack.language), rhyme_index(pack)
    words = [as_meant(typed, vocabulary) for typed in spoken_words(word)]
    end = " ".join(words[-2:])
    # The index merges all that any dialect merges; the ear then judges in the user's.
    if not (keys := ear.rhyme_keys(end, Dialect())):
        raise EngineError(Problem.CANNOT_PRONOUNCE, f'I cannot pronounce "{word}".', word=word)
    meaning = Meaning(pack, words, about)
    offered = {words[-1], vocabulary.lemma(words[-1])}

    def ranked(rows: NDArray[np.uint32], full: bool, tries: int) -> Iterator[RhymeWord]:
        scores = meaning.nearness(rows) + _USABILITY * index.usability[rows]
        for row in rows[np.argsort(-scores, kind="stable")[:tries]].tolist():
            other = vocabulary.words[row]
            if other not in offered:
                kind = ear.rhyme(end, other, options.dialect)
                if (kind.is_full if full else kind.is_near) and (
                    lemma := vocabulary.words[index.lemmas[row]]
                ) not in offered:
                    offered.update((other, lemma))
                    yield RhymeWord(other, kind, int(index.syllables[row]))

    count = options.count or DEFAULT_COUNT
    full_rows = index.rows(keys, _FULL_CANDIDATES)
    full = ranked(full_rows, True, len(full_rows))
    found = list(islice(full, min(count, _MOST_FULL)))
    near_rows = index.rows([NEAR_MARK + ear.near_key(end)], _NEAR_CANDIDATES)
    if full_rows.size > _MOST_FULL:  # or the full rhymes would use up the tries
        near_rows = near_rows[~np.isin(near_rows, full_rows)]
    near = list(
        islice(ranked(near_rows, False, _NEAR_TRIES + len(found)), min(count - len(found), _MOST_NEAR))
    )
    found += [*islice(full, count - len(found) - len(near)), *near]
    if not found:
        raise EngineError(Problem.NO_RHYMES, f'I know no rhymes for "{word}".', word=word)
    return found
