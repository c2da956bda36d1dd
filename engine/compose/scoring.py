"""The parts of a draft's score, and the ranker that weighs them."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from engine.compose.cast import GIVEN_ROLES, OWN, Cast
from engine.compose.craft import craft
from engine.compose.drafts import Draft
from engine.compose.pairs import Fit, Pair
from engine.compose.templates import Template
from engine.pack import Pack
from engine.text import tokens, words

WEIGHTS = {
    "fidelity": 3.0,
    "endings": 3.5,
    "stars": 0.4,
    "family": 0.5,
    "details": 1.2,
    "auxiliary": -0.3,
    "worn": -0.5,
    "adverbs": -0.5,
    "gestures": 0.0,
    "padding": -0.05,
    "inverted": -1.0,
    "payoff": 0.7,
    "record": 1.0,
    "openings": 1.0,
    "fluency": 0.1,
    "topical": 0.3,
    "arcs": 0.1,
    "roughness": -0.3,
    "links": -0.7,
}


class Ranker:
    def __init__(self, changes: Mapping[str, float]) -> None:
        self._weights = WEIGHTS | dict(changes)
        self._worths: dict[Template, float] = {}

    def weigh(self, parts: Mapping[str, float]) -> float:
        return sum(self._weights[name] * value for name, value in parts.items())

    def prior(self, pair: Pair, template: Template) -> float:
        """The share of a score that is known before the template is filled."""
        return self.weigh(_pair_parts(pair)) + self.template_worth(template)

    def template_worth(self, template: Template) -> float:
        if template not in self._worths:
            self._worths[template] = self.weigh(template.parts)
        return self._worths[template]

    def ceiling(self, cast: Cast, closeness: float) -> float:
        """About the most that any pair so close to the topic can promise."""
        parts = {"fidelity": cast.fidelity, "endings": closeness, "details": bool(cast.details)}
        if closeness <= OWN or cast.payoffs_only:
            parts["payoff"] = 1
        return self.weigh(parts | ({"stars": 5, "family": 1} if cast.payoffs_only else {}))

    def best_first(self, fits: list[Fit]) -> list[Fit]:
        return sorted(fits, key=lambda fit: -self.template_worth(fit[0]))


def _pair_parts(pair: Pair) -> dict[str, float]:
    first, second, cast = pair.first.phrase, pair.second.phrase, pair.bank.cast
    return {
        "fidelity": cast.fidelity,
        "endings": pair.closeness,
        "stars": pair.stars,
        "family": pair.written_together,
        "details": min(len(cast.details & (first.stems | second.stems)), 2),
        "auxiliary": first.hedged,
        "worn": pair.words <= pair.bank.worn,
    }


@lru_cache(maxsize=8)
def ranker_with(changes: tuple[tuple[str, float], ...]) -> Ranker:
    return Ranker(dict(changes))


def score_parts(drafts: Sequence[Draft], pack: Pack) -> list[dict[str, float]]:
    sentences = [tokens(" ".join(line.text for line in draft.lines)) for draft in drafts]
    found = []
    for draft, sentence, fluency in zip(drafts, sentences, fluencies(sentences, pack), strict=True):
        first, second = (line.ending for line in draft.lines)
        leading = [f for line in draft.lines for f in line.opening.fillers if f.role not in GIVEN_ROLES]
        parts = {
            **_pair_parts(draft.pair),
            **draft.template.parts,
            "openings": min((filler.closeness for filler in leading), default=1.0),
            "fluency": fluency,
            "topical": topicality(
                draft.pair.bank.cast.keywords, (first.phrase.text, second.phrase.text), pack
            ),
            "arcs": _weakest_arc(draft, pack),
            "roughness": sum(line.roughness for line in draft.lines),
            "links": max(0, sum(word in craft(pack.language).words["links"] for word in sentence) - 1),
        }
        found.append({name: round(float(value), 3) for name, value in parts.items()})
    return found


def fluencies(sentences: Sequence[Sequence[str]], pack: Pack) -> list[float]:
    """Against each word's own frequency, so that a rare and exact word costs nothing."""
    scored = zip(sentences, pack.ngrams.log_probs(sentences), strict=True)
    return [float((logs - pack.ngrams.unigram_log_probs(sentence)).mean()) for sentence, logs in scored]


def topicality(keywords: Sequence[str], texts: Sequence[str], pack: Pack) -> float:
    """How near each text's nearest word is to a keyword, on average."""
    if not keywords:
        return 0.0
    common = craft(pack.language).words["repeatable"]
    wanted = pack.vectors.of(keywords)
    said = ([word for word in words(text) if word not in common] for text in texts)
    return float(np.mean([(pack.vectors.of(content) @ wanted.T).max(initial=0) for content in said]))


def _weakest_arc(draft: Draft, pack: Pack) -> float:
    """How well the corpus attests the topic with the verbs and adjectives that are said of it."""
    keywords, lemma = draft.pair.bank.cast.keywords, pack.vocabulary.lemma
    if not keywords:
        return 0.0
    head, counts = lemma(keywords[0]), []
    for filler in draft.lines[0].fillers + draft.lines[1].fillers:
        said = [lemma(word) for word in words(filler.phrase.text)]
        if filler.role == "does":
            counts.append(max(pack.arcs.count(word, "subj", head) for word in said[:3]))
        elif filler.role == "adj":
            counts.append(pack.arcs.count(head, "adj", said[-1]))
    return math.log1p(min(min(counts, default=0), 20))
