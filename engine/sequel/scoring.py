"""How well a line follows a person's first."""

import numpy as np

from engine.compose.craft import craft
from engine.compose.request import Request
from engine.results import Rhyme
from engine.sequel.book import ANY, MOODS, book
from engine.sequel.candidates import BORROWED, SOURCES, Candidate
from engine.text import words

# Log-odds of a sensible couplet, from a logistic fit on blind marks.
WEIGHTS = {
    "own": -1.0,
    "borrowed": -2.5,
    "scene": -1.8,
    "reaction": -1.3,
    "open": 0.75,
    "cued": 1.1,
    "unnamed": -0.45,
    "mood": 0.9,
    "topical": 0.5,
    "echo": -0.3,
    "near": -0.3,
    "length": -0.05,
}
_AKIN = 0.45  # below this cosine, two words have nothing to do with each other


class Lead:
    """A person's first line, as the measure of those that might follow it."""

    def __init__(self, said: list[str], request: Request, near_rhyme: bool) -> None:
        self._pack, self._near_rhyme = request.pack, near_rhyme
        self._craft = craft(request.pack.language)
        self._length = self._syllables(said)
        self._content = self._telling(said)
        self._lemmas = {*said, *map(self._pack.vocabulary.lemma, said)}
        self._earlier = {*said[:-1], *map(self._pack.vocabulary.lemma, said[:-1])}
        self._vectors = self._pack.vectors.of(self._content)
        self._earlier_vectors = self._pack.vectors.of(self._telling(said[:-1]))
        self.grieves = request.mood == "sad" or (request.mood != "gripe" and request.grieves)
        self._moods = self._weigh_moods(request)

    def parts(self, candidate: Candidate, rhyme: Rhyme) -> dict[str, float]:
        said = words(candidate.text)
        content = self._telling(said)
        cues = [self._presence(word) for word in candidate.about]
        borrowed = candidate.source == BORROWED
        nearest = (self._pack.vectors.of(content) @ self._vectors.T).max(axis=0, initial=0)
        parts = {
            **{source: source == candidate.source for source in SOURCES},
            "open": candidate.mood == ANY and len(cues) == borrowed,
            "cued": min(sum(cues[borrowed:]), 1.5),
            "unnamed": borrowed and 1 - cues[0],
            "mood": self._moods.get(candidate.mood, 1 / 3) - 1 / 3,
            "topical": np.sort(nearest)[-2:].sum() / 2,
            "echo": len(self._lemmas.intersection(content)),
            "near": self._craft.near_rhyme_cost * (rhyme.is_near != self._near_rhyme),
            "length": max(0, abs(self._syllables(said) - self._length) - 2),
        }
        return {name: round(float(value), 3) for name, value in parts.items()}

    def _presence(self, word: str) -> float:
        """1 for a word that the line holds, less for one like it."""
        if word in self._earlier or self._pack.vocabulary.lemma(word) in self._earlier:
            return 1.0
        likeness = (self._earlier_vectors @ self._pack.vectors.of([word])[0]).max(initial=0)
        return max(0.0, float(likeness) - _AKIN) / (1 - _AKIN)

    def _weigh_moods(self, request: Request) -> dict[str, float]:
        odds = book(self._pack.language).leanings(self._lemmas)
        signs = {"sad": "sorrow", "gripe": "trouble", "glad": "delight"}
        for mood in MOODS:
            odds[mood] *= 3 if request.has(signs[mood]) else 1
        return {mood: value / sum(odds.values()) for mood, value in odds.items()}

    def _telling(self, said: list[str]) -> list[str]:
        small = self._craft.words["repeatable"] | self._craft.words["sentence"]
        return [word for word in said if word not in small and self._pack.vocabulary.frequency(word) < 6]

    def _syllables(self, said: list[str]) -> int:
        return sum(len(self._craft.sounds.stresses(word)) for word in said)


def weigh(parts: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in parts.items())
