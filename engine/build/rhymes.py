"""The rhyme dictionary's index of the pack's open words."""

from collections import Counter
from pathlib import Path

import numpy as np

from engine.build.corpus import find_sources
from engine.build.stages import Stages
from engine.dictionary.index import NEAR_MARK, digest
from engine.pack import Pack
from engine.pack.vocabulary import Flag, Vocabulary
from engine.results import Dialect
from engine.sounds import sounds
from engine.text import words

_POS_USABILITY = {"NOUN": 1.0, "ADJ": 0.95, "VERB": 0.9, "ADV": 0.7}
_FAMILIAR = (2.0, 4.3)  # Zipf: from a word that few know to one that all do
_FORMS_OF_A_RICH_VERB = 6
_OFTEN_RHYMED = 400
_LINE_END_CHARS = 30


def rhymes(pack: Pack, lexicons: Path, stages: Stages) -> None:
    vocabulary, ear = pack.vocabulary, sounds(pack.language)
    syllables = np.zeros(len(vocabulary.words), np.uint8)
    usability = np.zeros(len(vocabulary.words), np.uint8)
    line_ends = Counter(
        word
        for source in find_sources(lexicons, pack.language)
        if source.is_verse
        for line in source.lines()
        for word in words(line[-_LINE_END_CHARS:])[-1:]
    )
    entries = []
    for row, word in enumerate(vocabulary.words):
        if vocabulary.has(word, Flag.OPEN) and len(word) > 1 and (stress := ear.stresses(word)):
            syllables[row] = len(stress)
            usability[row] = round(255 * _usability(word, vocabulary, line_ends[word]))
            keys = {*ear.rhyme_keys(word, Dialect()), NEAR_MARK + ear.near_key(word)}
            entries += [(digest(key), -int(usability[row]), row) for key in keys]
    table = np.array(sorted(entries), np.int64).reshape(-1, 3)
    np.save(pack.folder / "rhyme_keys.npy", table[:, 0].astype(np.uint32))
    np.save(pack.folder / "rhyme_rows.npy", table[:, 2].astype(np.uint32))
    np.save(pack.folder / "syllables.npy", syllables)
    lemmas = [vocabulary.index[vocabulary.lemma(word)] for word in vocabulary.words]
    np.save(pack.folder / "lemmas.npy", np.array(lemmas, np.uint32))
    np.save(pack.folder / "usability.npy", usability)


def _usability(word: str, vocabulary: Vocabulary, line_ends: int) -> float:
    """How readily a line could end in the word: best a familiar base form that poets have rhymed."""
    familiar = float(np.interp(vocabulary.frequency(word), _FAMILIAR, (0, 1)))
    if not (readings := vocabulary.analyses(word)):
        return 0.3 * familiar
    reading = readings[0]
    attested = min(1.0, 0.6 + 0.1 * np.log2(1 + reading.seen))
    poetic = min(1.0, np.log1p(line_ends) / np.log(_OFTEN_RHYMED))
    conjugated = reading.pos == "VERB" and len(vocabulary.forms(reading.lemma)) > _FORMS_OF_A_RICH_VERB
    form = 1.0 if reading.lemma == word else 0.7 if conjugated else 0.9
    return float(familiar * attested * form * _POS_USABILITY.get(reading.pos, 0.1) * (0.55 + 0.45 * poetic))
