"""Which language a text is in, from how common its words are in each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.sounds import spoken_words

if TYPE_CHECKING:
    from engine.pack import Pack
    from engine.pack.vocabulary import Vocabulary

# All in Zipf units: one unit is a word ten times as common.
_UNKNOWN = 1.5
_TYPO = 1.5
_DECISIVE = 1.2
_STRONGEST_WORD = 3.0
_TIE = 0.15

_MOST_WORDS = 40
_MOST_TYPOS = 3
_TYPO_TARGETS = 15_000


def detect_language(text: str, packs: Sequence["Pack"], hint: str | None) -> str:
    """The hint decides only between languages in which the text is about equally at home."""
    words = [word for word in spoken_words(text)[:_MOST_WORDS] if not word.isdecimal()]
    scores = {pack.language.code: 0.0 for pack in packs}
    for word in words:
        fits = [_commonness(word, pack) for pack in packs]
        if max(fits) <= _UNKNOWN + 1 and len(words) <= _MOST_TYPOS:
            fits = [max(fit, _as_typo(word, pack.vocabulary)) for fit, pack in zip(fits, packs, strict=True)]
        for code, fit in zip(scores, fits, strict=True):
            scores[code] += max(fit - max(fits), -_STRONGEST_WORD)
    if hint in scores and scores[hint] > max(scores.values()) - _DECISIVE:
        return hint
    favoured = {pack.language.code for pack in packs if pack.language.facts.get("wins_ties")}
    return max(scores, key=lambda code: scores[code] + _TIE * (code in favoured))


def _commonness(word: str, pack: "Pack") -> float:
    vocabulary = pack.vocabulary
    own_letters = any(letter in word for letter in pack.language.facts.get("own_letters", ""))
    spellings = [word] if not word.isascii() or vocabulary.frequency(word) > 4 else vocabulary.spellings(word)
    return max(_UNKNOWN + _DECISIVE * own_letters, *map(vocabulary.frequency, [word, *spellings]))


def _as_typo(word: str, vocabulary: "Vocabulary") -> float:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    meant = extractOne(word, vocabulary.words[:_TYPO_TARGETS], scorer=OSA.distance, score_cutoff=1)
    return vocabulary.frequency(meant[0]) - _TYPO if meant else _UNKNOWN
