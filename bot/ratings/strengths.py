"""Bradley-Terry strengths from blind comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import choix
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from bot.ratings.intervals import MIN_RATERS, MIN_VOTES

VOICE = 30  # however much one person rates, it weighs as this many comparisons
_RESAMPLES = 200
_PRIOR = 0.1  # keeps a resample finite when it leaves an engine unbeaten


class Outcomes(NamedTuple):
    """One rater's verdicts on one pair of contenders. A tie is half a win for each."""

    rater: str
    first: int
    second: int
    first_wins: float
    second_wins: float


@dataclass(frozen=True)
class Strength:
    contender: int
    n: int
    verdict: str  # "measured", "too_few", "unbeaten" or "winless"
    strength: float | None = None  # in log-odds, around the mean of those measured
    low: float | None = None
    high: float | None = None


def strengths(outcomes: Sequence[Outcomes]) -> list[Strength]:
    """Strongest first. The intervals come from resampling whole raters."""
    raters, firsts, seconds, first_wins, second_wins = map(np.array, zip(*outcomes, strict=True))
    contenders, pairs = np.unique([firsts, seconds], return_inverse=True)
    size, (first, second) = len(contenders), pairs.reshape(2, -1)
    rater = np.unique(raters, return_inverse=True)[1]
    cast = np.bincount(rater, first_wins + second_wins)

    def wins(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        won = np.bincount(first * size + second, first_wins * weights[rater], size * size)
        lost = np.bincount(second * size + first, second_wins * weights[rater], size * size)
        return np.asarray(won + lost, dtype=np.float64).reshape(size, size)

    raw = wins(np.ones(len(cast)))
    counts = (raw + raw.T).sum(axis=1).round().astype(int)
    voices = np.array([len(set(rater[(first == index) | (second == index)])) for index in range(size)])
    enough = (counts >= MIN_VOTES) & (voices >= MIN_RATERS)
    # Strengths are finite, and comparable, only among contenders that have each beaten the others in a chain.
    group = connected_components(raw * np.outer(enough, enough), connection="strong")[1]
    measured = np.flatnonzero(
        group == np.argmax(np.bincount(group, counts * (np.bincount(group)[group] > 1)))
    )

    found = {}
    if len(measured) > 1:
        weights = np.minimum(1, VOICE / cast)
        draws = np.random.default_rng(0).multinomial(len(cast), np.full(len(cast), 1 / len(cast)), _RESAMPLES)
        best, *resampled = (
            choix.ilsr_pairwise_dense(wins(w)[np.ix_(measured, measured)], _PRIOR, max_iter=10_000, tol=1e-4)
            for w in (weights, *(draws * weights))
        )
        for index, *figures in zip(
            measured, best, *np.percentile(resampled, [2.5, 97.5], axis=0), strict=True
        ):
            found[index] = Strength(
                int(contenders[index]), int(counts[index]), "measured", *map(float, figures)
            )
    ranked = sorted(found.values(), key=lambda strength: -(strength.strength or 0))
    for index in sorted(set(range(size)) - found.keys()):
        verdict = "unbeaten" if not raw[:, index].any() else "winless" if not raw[index].any() else "too_few"
        ranked.append(
            Strength(int(contenders[index]), int(counts[index]), verdict if enough[index] else "too_few")
        )
    return ranked
