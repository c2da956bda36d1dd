"""The Wilson interval of a share."""

from math import sqrt


def wilson_interval(share: float, n: float, z: float) -> tuple[float, float]:
    """Written out because scipy's takes only whole counts, and an effective n is not one."""
    centre, spread = share + z * z / (2 * n), z * sqrt(share * (1 - share) / n + z * z / (4 * n * n))
    return max(0.0, (centre - spread) / (1 + z * z / n)), min(1.0, (centre + spread) / (1 + z * z / n))
