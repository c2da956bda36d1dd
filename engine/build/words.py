"""Chooses the pack's words, and judges which of them the engine may introduce."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import wordfreq

from engine.build.lexicons import Lexicon
from engine.build.tokenised import Tokenised
from engine.lang import Language
from engine.offensive import is_offensive
from engine.pack import Pack
from engine.pack.vocabulary import Flag

_MOST_CORPUS_WORDS = 65_000
_MODERN_WORDS = 40_000  # so that today's words are known though an old corpus lacks them
_FEWEST_USES = 3
_RAREST_OPEN = 2.0  # Zipf
_NAME_SHARE = 0.7


def weighted_counts(texts: Sequence[Tokenised]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update({word: count * text.weight for word, count in text.counts.items()})
    return counts


def choose_words(counts: Counter[str], language: Language) -> list[str]:
    common = (word for word, count in counts.most_common(_MOST_CORPUS_WORDS) if count >= _FEWEST_USES)
    modern = wordfreq.top_n_list(language.code, _MODERN_WORDS)
    chosen = {word for word in (*common, *modern) if word.replace("'", "").isalpha()} | {",", "."}
    return sorted(
        chosen, key=lambda word: (-wordfreq.word_frequency(word, language.code), -counts[word], word)
    )


def frequencies(words: Sequence[str], language: Language) -> np.ndarray:
    return np.array([wordfreq.zipf_frequency(word, language.code) for word in words], dtype=np.float16)


def flags(pack: Pack, texts: Sequence[Tokenised], lexicon: Lexicon, offensive: set[str]) -> np.ndarray:
    capital: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    for text in texts:
        for written, count in text.inner.items():
            seen[written.lower()] += count
            capital[written.lower()] += count * written[0].isupper()

    def judge(word: str) -> int:
        lemma = pack.vocabulary.lemma(word)
        if word in offensive or lemma in offensive or is_offensive(word, pack.language):
            return Flag.BARRED
        if len(word) > 1 and capital[word] > _NAME_SHARE * seen[word]:
            return Flag.NAME
        listed = word in lexicon.known or lemma in lexicon.known
        real = listed if lexicon.known else seen[word] >= _FEWEST_USES
        return Flag.OPEN if real and pack.vocabulary.frequency(word) >= _RAREST_OPEN else 0

    return np.array([judge(word) for word in pack.vocabulary.words], dtype=np.uint8)
