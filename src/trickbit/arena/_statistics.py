"""95% intervals. Their unit is the pair, whose two games share their cards and so their luck."""

import math
from collections.abc import Sequence
from statistics import NormalDist, stdev

Z = NormalDist().inv_cdf(0.975)


def share_interval(scores: Sequence[float]) -> tuple[float, float]:
    """For the mean of scores from 0 to 1.

    This is Agresti and Coull's interval with the scores' own variance: about two losses and two
    wins are added first, so that a clean sweep or a run of even pairs still leaves some doubt.
    """
    added = Z * Z / 2
    n = len(scores) + 2 * added
    centre = (math.fsum(scores) + added) / n
    variance = (math.fsum(score * score for score in scores) + added) / n - centre * centre
    half = Z * math.sqrt(variance / n)
    return max(0.0, centre - half), min(1.0, centre + half)


def mean_error(values: Sequence[float]) -> float | None:
    """Half the width of Student's interval for the mean. Fewer than five values give none."""
    if len(values) < 5:
        return None
    # The quantile's series in 1 / degrees of freedom, within 0.3% from four degrees on.
    terms = Z, 2.37227, 2.82250, 2.55585
    quantile = sum(term / (len(values) - 1) ** power for power, term in enumerate(terms))
    return quantile * stdev(values) / math.sqrt(len(values))
