"""Which language a text is in, from how common its words are in each."""

from collections.abc import Sequence
from functools import lru_cache

from engine.pack import Pack
from engine.pack.vocabulary import Flag, Vocabulary
from engine.sounds import spoken_words
from engine.spelling import as_meant
from engine.text import fold

# All in Zipf units: one unit is a word ten times as common.
_UNKNOWN = 1.5
_TYPO = 1.0
_DECISIVE = 1.1
_BORROWED = 0.7
_RESPELLED = 0.3
_TYPO_LIKE = 3.0
_STRONGEST_WORD = 3.0
_TIE = 0.15

_NAME_WEIGHT = 0.2  # too little to overrule a hint
_OWN_WORD = Flag.OPEN | Flag.BARRED
_SETTLED = 30  # uses in the corpus that make a loanword a language's own
_MOST_WORDS = 40
_MOST_TYPOS = 3
_TYPO_TARGETS = 15_000


def detect_language(text: str, packs: Sequence[Pack], hint: str | None) -> str:
    """The hint decides only between languages in which the text is about equally at home."""
    words = [word for word in spoken_words(text)[:_MOST_WORDS] if not word.isdecimal()]
    scores = {pack.language.code: 0.0 for pack in packs}
    for word in words:
        fits = _fits(word, tuple(packs), len(words) <= _MOST_TYPOS)
        for code, fit in zip(scores, fits, strict=True):
            scores[code] += max(fit - max(fits), -_STRONGEST_WORD)
    if hint in scores and scores[hint] > max(scores.values()) - _DECISIVE:
        return hint
    favoured = {pack.language.code for pack in packs if pack.language.facts.get("wins_ties")}
    return max(scores, key=lambda code: scores[code] + _TIE * (code in favoured))


@lru_cache(maxsize=1 << 14)
def _fits(word: str, packs: tuple[Pack, ...], may_be_typo: bool) -> list[float]:
    meant = [(as_meant(word, pack.vocabulary), pack.vocabulary) for pack in packs]
    if not any(vocabulary.has(spelling, _OWN_WORD) for spelling, vocabulary in meant):
        if any(vocabulary.has(spelling, Flag.NAME) for spelling, vocabulary in meant):
            return [_NAME_WEIGHT * vocabulary.frequency(spelling) for spelling, vocabulary in meant]
        if may_be_typo and all(vocabulary.frequency(spelling) < _TYPO_LIKE for spelling, vocabulary in meant):
            return [max(_commonness(word, pack), _as_typo(word, pack.vocabulary)) for pack in packs]
    return [
        max(_commonness(other, pack) - _RESPELLED * (other != word) for other in (spelling, fold(word)))
        for (spelling, _), pack in zip(meant, packs, strict=True)
    ]


def _commonness(word: str, pack: Pack) -> float:
    """A word that a language only quotes, or uses as a name, counts for less there."""
    own_letters = any(letter in word for letter in pack.language.facts.get("own_letters", ""))
    uses = sum(reading.seen for reading in pack.vocabulary.analyses(word) if reading.pos != "PROPN")
    borrowed = uses < _SETTLED and not pack.vocabulary.has(word, _OWN_WORD)
    return max(_UNKNOWN + _DECISIVE * own_letters, pack.vocabulary.frequency(word) - _BORROWED * borrowed)


def _as_typo(word: str, vocabulary: Vocabulary) -> float:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    meant = extractOne(word, vocabulary.words[:_TYPO_TARGETS], scorer=OSA.distance, score_cutoff=1)
    return vocabulary.frequency(meant[0]) - _TYPO if meant else _UNKNOWN
