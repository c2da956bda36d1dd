"""Shares and their 95% intervals."""

from dataclasses import dataclass
from statistics import NormalDist

from engine.wilson import wilson_interval

MIN_VOTES = 10
MIN_RATERS = 3
_Z = NormalDist().inv_cdf(0.975)


def wilson(share: float, n: float, z: float = _Z) -> tuple[float, float]:
    return wilson_interval(share, n, z)


def merit(up: int, down: int) -> float:
    """The Wilson lower bound, by which top lists rank. What was voted down has none."""
    return wilson(up / (up + down), up + down)[0] if up and up >= down else 0.0


@dataclass(frozen=True)
class Share:
    """Without an interval when there are too few votes or raters to give one."""

    yes: int = 0
    n: int = 0
    raters: int = 0
    share: float | None = None
    low: float | None = None
    high: float | None = None


def clustered_share(raters: int, yes: int, n: int, yes_yes: int, yes_n: int, n_n: int) -> Share:
    """From sums over raters of each one's yeses and votes, and of their products.

    A Wilson interval at the effective n that the variance between raters implies.
    """
    from scipy.special import stdtrit

    if n < MIN_VOTES or raters < MIN_RATERS:
        return Share(yes, n, raters, yes / n if n else None)
    share = yes / n
    variance = (yes_yes - 2 * share * yes_n + share * share * n_n) / (n * n) * raters / (raters - 1)
    if yes in (0, n):  # unanimous votes show no variance: count each rater as one voice
        effective = n * n / n_n
    else:
        effective = min(n, share * (1 - share) / variance) if variance > 0 else n
    return Share(yes, n, raters, share, *wilson(share, effective, float(stdtrit(raters - 1, 0.975))))


def share_by_rater(counts: list[tuple[int, int]]) -> Share:
    """From each rater's yeses and votes."""
    terms = [(1, yes, n, yes * yes, yes * n, n * n) for yes, n in counts if n]
    return clustered_share(*map(sum, zip(*terms, strict=True))) if terms else Share()
