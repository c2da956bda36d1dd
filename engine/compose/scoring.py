"""The parts of a draft's score, and the ranker that weighs them."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from engine.compose.cast import GIVEN_ROLES
from engine.compose.craft import craft
from engine.compose.search import Draft
from engine.pack import Pack
from engine.text import tokens, words

WEIGHTS = {
    "fidelity": 3.0,
    "endings": 4.0,
    "openings": 0.8,
    "fluency": 0.3,
    "weakest": 0.1,
    "topical": 1.0,
    "related": 0.3,
    "arcs": 0.1,
    "roughness": -0.8,
    "links": -0.7,
    "adverbs": -0.6,
    "gestures": -0.3,
    "padding": -0.1,
}


def weigh(parts: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, WEIGHTS[name]) * value for name, value in parts.items())


def score_parts(drafts: Sequence[Draft], pack: Pack) -> list[dict[str, float]]:
    sentences = [tokens(" ".join(line.text for line in draft.lines)) for draft in drafts]
    found = []
    for draft, sentence, logs in zip(drafts, sentences, pack.ngrams.log_probs(sentences), strict=True):
        # Against each word's own frequency, so that a rare and exact word costs nothing.
        lift = logs - pack.ngrams.unigram_log_probs(sentence)
        first, second = (line.ending for line in draft.lines)
        leading = [f for line in draft.lines for f in line.opening.fillers if f.role not in GIVEN_ROLES]
        found.append(
            {
                "fidelity": draft.bank.cast.fidelity,
                "endings": (first.closeness + second.closeness) / 2,
                "openings": min((filler.closeness for filler in leading), default=1.0),
                "fluency": float(lift.mean()),
                "weakest": float(lift.min()),
                "topical": topicality(
                    draft.bank.cast.keywords, (first.phrase.text, second.phrase.text), pack
                ),
                "related": pack.vectors.similarity(first.phrase.last, second.phrase.last),
                "arcs": _weakest_arc(draft, pack),
                "roughness": sum(line.roughness for line in draft.lines),
                "adverbs": sum(filler.role == "when" for filler in leading),
                "gestures": sum(filler.role == "act" for filler in leading),
                "padding": sum(len(words(" ".join(line.fixed))) for line in draft.template.lines),
                "links": max(0, sum(word in craft(pack.language).words["links"] for word in sentence) - 1),
            }
        )
    return found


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
    keywords, lemma = draft.bank.cast.keywords, pack.vocabulary.lemma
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
