"""Second lines written for the words that first lines end in. The format is in docs/composing.md."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from engine.lang import Language
from engine.results import Dialect
from engine.sounds import sounds

ANY = "any"
MOODS = ("glad", "gripe", "sad")
_SMOOTHING = 0.7


class Row(NamedTuple):
    after: str  # the first line's last word
    mood: str
    cues: tuple[str, ...]  # other words of the line that the writer imagined
    text: str


class Book:
    def __init__(self, language: Language) -> None:
        self._ear = sounds(language)
        self._after: dict[str, list[Row]] = defaultdict(list)
        self._moods: dict[str, Counter[str]] = defaultdict(Counter)
        for line in language.read("sequels.tsv").splitlines()[1:]:
            after, mood, cues, text = line.split("\t")
            self._after[after].append(row := Row(after, mood, tuple(cues.split()), text))
            for cue in row.cues:
                self._moods[cue][mood] += 1

    def rhyming_with(self, word: str) -> list[Row]:
        """The rows for the word and for those that rhyme with it; failing those, for near rhymes."""
        full, near = self._by_rhyme
        heads = [head for key in self._ear.rhyme_keys(word, Dialect()) for head in full.get(key, ())]
        if len(heads) < 8:
            heads = [*heads, *near.get(self._ear.near_key(word), [])]
        return [row for head in dict.fromkeys((word, *heads)) for row in self._after.get(head, ())]

    def leanings(self, said: Iterable[str]) -> dict[str, float]:
        """How likely each mood is, by the moods of the rows that have these words as cues."""
        known = [self._moods[word] for word in said if word in self._moods]
        odds = {
            mood: math.prod((seen[mood] + _SMOOTHING) / self._totals[mood] for seen in known)
            for mood in MOODS
        }
        return {mood: value / sum(odds.values()) for mood, value in odds.items()}

    @cached_property
    def _totals(self) -> dict[str, float]:
        counts = {mood: sum(seen[mood] + _SMOOTHING for seen in self._moods.values()) for mood in MOODS}
        return {mood: count / max(counts.values()) for mood, count in counts.items()}

    @cached_property
    def _by_rhyme(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        full, near = defaultdict(list), defaultdict(list)
        for word in self._after:
            for key in self._ear.rhyme_keys(word, Dialect()):
                full[key].append(word)
            near[self._ear.near_key(word)].append(word)
        return dict(full), dict(near)


book = cache(Book)
