"""What a pair of drafts costs: the lower, the better it keeps the meaning, reads and rhymes."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.pack import Pack
from engine.rewrite.draft import Draft

WEIGHTS = {
    "swap": 1.2,
    "move": 1.2,
    "addition": 1.35,
    "reaction": 1.35,
    "aside": 1.45,
    "faintness": 0.9,
    "awkwardness": 0.06,
    "both_edited": 0.3,
    "imbalance": 0.5,
    "interruption": 0.35,
    "second_aside": 0.5,
    "chance": 1.2,
}
_SURE = 1.0  # the dearest edit that is taken on trust
_RARITY_FORGIVEN = 0.6  # a rarer word is not a worse fit
_NO_CONTEXT = "\0"


def total(parts: Mapping[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in parts.items())


def edit_cost(draft: Draft) -> float:
    return sum(WEIGHTS[edit.kind] * edit.cost for edit in draft.edits)


def pair_parts(first: Draft, second: Draft) -> dict[str, float]:
    parts = {
        "both_edited": float(bool(first.edits and second.edits)),
        "interruption": float(first.line.runs_on and first.ends_in_aside),
        "second_aside": float(
            (first.ends_in_aside and second.is_padded) or (first.is_padded and second.ends_in_aside)
        ),
        # Among hundreds of additions, one rhymes with any wrong word.
        "chance": (first.is_padded or second.is_padded)
        * sum(max(e.cost - _SURE, 0) for e in (*first.edits, *second.edits) if e.kind in ("swap", "move")),
        "imbalance": _imbalance(
            *(sum(len(word.text) + 1 for word in d.words) + len(d.line.before) for d in (first, second))
        ),
    }
    for edit in (*first.edits, *second.edits):
        parts[edit.kind] = parts.get(edit.kind, 0.0) + edit.cost
    return parts


def awkwardness(original: Draft, drafts: Sequence[Draft], pack: Pack) -> list[float]:
    """How much less each draft's words belong together than the original's, in nats."""
    known = len(original.tokens) - 1
    added = [[_NO_CONTEXT, *draft.tokens[known:]] for draft in drafts if draft.is_padded]
    sentences = [original.tokens, *(draft.tokens for draft in drafts)]
    base, *logs = pack.ngrams.log_probs([*sentences, *added])
    alone = iter(logs[len(drafts) :])

    def fit(tokens: Sequence[str], scores: np.ndarray) -> float:
        return float(scores.sum() - _RARITY_FORGIVEN * pack.ngrams.unigram_log_probs(tokens).sum())

    usual = fit(original.tokens, base)
    # An addition is judged only by its joint with the line: its own words always go together.
    losses = [
        np.clip(next(alone)[1:].sum() - scores[known:].sum(), -3, 3)
        if draft.is_padded
        else np.clip(usual - fit(draft.tokens, scores), -2, 16)
        for draft, scores in zip(drafts, logs, strict=False)
    ]
    return [float(loss) for loss in losses]


def _imbalance(one: int, other: int) -> float:
    return abs(one - other) / max(one, other)
