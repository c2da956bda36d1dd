"""Accents restored to words that were typed without them."""

from engine.pack.vocabulary import Flag, Vocabulary

_FAR_COMMONER = 0.8  # Zipf


def as_meant(word: str, vocabulary: Vocabulary) -> str:
    """A real word stays as typed unless its accented twin is far commoner: "canto", but "tenía"."""
    if not word.isascii() or not (spellings := vocabulary.spellings(word)):
        return word
    lead = vocabulary.frequency(spellings[0]) - vocabulary.frequency(word)
    return word if vocabulary.has(word, Flag.OPEN) and lead < _FAR_COMMONER else spellings[0]
