"""Which settings matter: the first-order share of each in the variance of an outcome.

A setting that acts only together with another gets no share.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander
from scipy import linalg, stats

from sim.lab.statistics import Numbers

HIGHEST_DEGREE = 8
POINTS_PER_TERM = 3


class Effect(NamedTuple):
    share: float = math.nan
    p: float = math.nan
    correlation: float = math.nan  # Of ranks, with what the other settings leave unexplained.


def effects(settings: Mapping[str, Numbers], means: Numbers) -> dict[str, Effect]:
    """Fit a sum of polynomials, one in the ranks of each setting. A share is what the fit loses without that setting.

    They are fitted together, so a setting gets no credit for one that it happens to follow among these points.
    """
    known = np.isfinite(means)
    means, degree = means[known], int(np.clip(known.sum() // (POINTS_PER_TERM * len(settings)), 2, HIGHEST_DEGREE))
    terms = {key: _terms(values[known], degree) for key, values in settings.items() if len(means)}
    if not terms or not np.ptp(means):
        return dict.fromkeys(settings, Effect())
    left, rank = _fit(list(terms.values()), means)
    freedom, total, found = len(means) - rank, len(means) * means.var(), {}
    for key, values in settings.items():
        without, lesser_rank = _fit([each for other, each in terms.items() if other != key], means)
        own, gain = rank - lesser_rank, without @ without - left @ left
        if not own or not freedom:
            found[key] = Effect()
            continue
        noise = max(left @ left, 1e-12 * total) / freedom
        share = max(gain - own * noise, 0) / total  # Less what so many terms would explain by chance.
        correlation = stats.spearmanr(values[known], without).statistic if share > 1e-6 else math.nan
        found[key] = Effect(float(share), float(stats.f.sf(gain / own / noise, own, freedom)), float(correlation))
    return found


def _terms(values: Numbers, degree: int) -> Numbers:
    ranks = 2 * (stats.rankdata(values) - 0.5) / len(values) - 1
    return np.asarray(legvander(ranks, min(degree, len(np.unique(values)) - 1))[:, 1:], float)


def _fit(terms: list[Numbers], means: Numbers) -> tuple[Numbers, int]:
    """Return what is left unexplained, and how many independent terms there were."""
    matrix = np.column_stack([np.ones(len(means)), *terms])
    weights, _, rank, _ = linalg.lstsq(matrix, means, cond=1e-9)
    return means - matrix @ weights, int(rank)
