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
Matrix = NDArray[np.float64]


class Outcomes(NamedTuple):
    """One rater's verdicts on two contenders shown in this order. A tie is half a win for each."""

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
    contest = _Contest(outcomes)
    wins = np.add(*contest.wins(np.ones(contest.raters)))
    counts = (wins + wins.T).sum(axis=1).round().astype(int)
    enough = (counts >= MIN_VOTES) & (contest.voices >= MIN_RATERS)
    measured = _comparable(wins * np.outer(enough, enough), counts)
    figures = dict(zip(measured, contest.estimate(measured), strict=True)) if len(measured) else {}
    found = []
    for index, contender in enumerate(contest.contenders):
        if index in figures:
            verdict = "measured"
        elif enough[index] and not wins[:, index].any():
            verdict = "unbeaten"
        else:
            verdict = "winless" if enough[index] and not wins[index].any() else "too_few"
        found.append(Strength(int(contender), int(counts[index]), verdict, *figures.get(index, ())))
    return sorted(found, key=lambda one: np.inf if one.strength is None else -one.strength)


def _comparable(wins: Matrix, counts: NDArray[np.int_]) -> list[int]:
    """Strengths are finite only among contenders that all beat one another through some chain."""
    group = connected_components(wins, connection="strong")[1]
    votes = np.bincount(group, counts) * (np.bincount(group) > 1)
    return np.flatnonzero(group == votes.argmax()).tolist() if votes.any() else []


class _Contest:
    def __init__(self, outcomes: Sequence[Outcomes]) -> None:
        people, firsts, seconds, self._first_wins, self._second_wins = map(
            np.array, zip(*outcomes, strict=True)
        )
        self.contenders, pairs = np.unique([firsts, seconds], return_inverse=True)
        self._first, self._second = pairs.reshape(2, -1)
        self._rater = np.unique(people, return_inverse=True)[1]
        self.raters = int(self._rater.max()) + 1
        met = np.zeros((len(self.contenders), self.raters), bool)
        met[self._first, self._rater] = met[self._second, self._rater] = True
        self.voices = met.sum(axis=1)

    def wins(self, weights: Matrix) -> tuple[Matrix, Matrix]:
        """How often the row beat the column when it was shown first, and when it was shown second."""
        size, weight = len(self.contenders), weights[self._rater]
        ahead = np.bincount(self._first * size + self._second, self._first_wins * weight, size * size)
        behind = np.bincount(self._second * size + self._first, self._second_wins * weight, size * size)
        return ahead.reshape(size, size).astype(float), behind.reshape(size, size).astype(float)

    def estimate(self, among: list[int]) -> list[list[float]]:
        """Each one's strength, and the two ends of its interval."""
        weights = np.minimum(1, VOICE / np.bincount(self._rater, self._first_wins + self._second_wins))
        draws = np.random.default_rng(0).integers(self.raters, size=(_RESAMPLES, self.raters))
        resampled = [self._fit(weights * np.bincount(draw, minlength=self.raters), among) for draw in draws]
        figures = [self._fit(weights, among), *np.percentile(resampled, [2.5, 97.5], axis=0)]
        return [list(map(float, column)) for column in zip(*figures, strict=True)]

    def _fit(self, weights: Matrix, among: list[int]) -> Matrix:
        ahead, behind = (wins[np.ix_(among, among)] for wins in self.wins(weights))
        # Being shown first multiplies the odds of winning. The Mantel-Haenszel odds ratio of the two
        # orders is that factor squared; weighting the wins by it cancels the advantage.
        met = np.maximum(ahead + ahead.T + behind + behind.T, 1)
        advantage = (((ahead * ahead.T / met).sum() + 1) / ((behind * behind.T / met).sum() + 1)) ** 0.5
        wins = ahead / advantage**0.5 + behind * advantage**0.5
        return np.asarray(choix.ilsr_pairwise_dense(wins, _PRIOR, max_iter=10_000, tol=1e-4))
