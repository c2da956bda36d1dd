"""How much a free sentence has in common with each scene, judged by the words that the scenes use."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from engine.compose.craft import craft
from engine.compose.phrases import STAR, agrees, spell_out
from engine.compose.scenes import OCCASION, Scene, library
from engine.pack import Pack
from engine.pack.vectors import unit
from engine.text import words

_TOPIC_WEIGHT = 4  # a word that names a scene says more than one that it only uses


class Affinity:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        known = library(pack.language)
        self.scenes = [scene for scene in known.scenes if scene.kind != OCCASION]
        lemma = cache(pack.vocabulary.lemma)
        uses: dict[str, Counter[int]] = defaultdict(Counter)
        for row, scene in enumerate(self.scenes):
            for word, count in Counter(words(scene.body)).items():
                uses[lemma(word)][row] += count
            for entry in known.entries(scene):
                if " " not in entry.bare:
                    uses[lemma(entry.bare)][row] += _TOPIC_WEIGHT
        self._uses = dict(uses)
        self._own = np.array([not scene.name.startswith("any-") for scene in self.scenes])
        self._meanings = unit(
            np.array(
                [pack.vectors.mean(w for e in known.entries(s) for w in e.bare.split()) for s in self.scenes]
            )
        )

    def of(self, said: Sequence[str]) -> dict[Scene, float]:
        """Near 1 where a sentence is plainly about a scene, near 0 where it is not."""
        small = craft(self._pack.language).words["repeatable"]
        content = [word for word in said if word not in small]
        shared = np.zeros(len(self.scenes))
        weights = []
        for word in content:
            uses = self._uses.get(self._pack.vocabulary.lemma(word), Counter())
            rarity = max(0.0, 6.5 - self._pack.vocabulary.frequency(word)) / 3
            weights.append(min(rarity, 1.0))
            for row, count in uses.items():
                spread = math.log(len(self.scenes) / len(uses)) / math.log(len(self.scenes) + 1)
                shared[row] += weights[-1] * spread * count / (count + 3)
        meaning = unit(np.array(weights, np.float32) @ self._pack.vectors.of(content))
        scores = (shared + 0.7 * np.maximum(self._meanings @ meaning, 0)) * self._own
        return dict(zip(self.scenes, np.minimum(scores, 1.2).tolist(), strict=True))


@cache
def affinity(pack: Pack) -> Affinity:
    return Affinity(pack)


Index = dict[str, list[tuple[Scene, str]]]


@cache
def clauses_by_rhyme(pack: Pack) -> tuple[Index, Index]:
    """Every scene's free-standing clauses, by full and by near rhyme."""
    tools = craft(pack.language)
    full: Index = defaultdict(list)
    near: Index = defaultdict(list)
    for scene, (role, shape) in product(affinity(pack).scenes, tools.slots["clause"].items()):
        for written in scene.phrases.get(role, ()):
            if not agrees(written):
                for text in spell_out(shape.format(written.rstrip(STAR))):
                    last = words(text)[-1]
                    full[tools.sounds.rhyme_key(last)].append((scene, text))
                    near[tools.sounds.near_key(last)].append((scene, text))
    return dict(full), dict(near)
