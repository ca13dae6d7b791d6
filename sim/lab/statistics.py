"""Survival statistics. A capped trial is censored: it says that the flock lasted at least that long."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from sim.base.tables import Table

CONFIDENCE = 0.95


def standard_error(values: NDArray[np.float64]) -> float:
    return float(values.std(ddof=1) / math.sqrt(len(values))) if len(values) > 1 else math.nan


@dataclass(frozen=True)
class Lifetimes:
    """Every trial has the same cap, so none is censored before another dies.

    The plain mean of the ticks is then the area under the Kaplan-Meier curve up to the cap: the restricted mean. With
    any trial censored, it is a lower bound on the mean time to extinction, and must be shown as one.
    """

    ticks: NDArray[np.float64]
    censored: NDArray[np.bool_]

    @classmethod
    def of(cls, trials: Table) -> Self:
        return cls(trials["survival_ticks"].astype(float), trials["censored"].astype(bool))

    def __len__(self) -> int:
        return len(self.ticks)

    @property
    def mean(self) -> float:
        return float(self.ticks.mean()) if len(self) else math.nan

    @property
    def variance(self) -> float:
        return float(self.ticks.var(ddof=1)) if len(self) > 1 else math.nan

    @property
    def error(self) -> float:
        return standard_error(self.ticks)

    @property
    def median(self) -> float:
        """Infinite when it lies beyond the cap."""
        return float(np.median(np.where(self.censored, math.inf, self.ticks))) if len(self) else math.nan

    @cached_property
    def data(self) -> "stats.CensoredData":
        return stats.CensoredData.right_censored(self.ticks, self.censored)

    def curve(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return the Kaplan-Meier curve: ticks, and the share of flocks alive after each."""
        survival = stats.ecdf(self.data).sf
        return np.append(0, survival.quantiles), np.append(1, survival.probabilities)


@dataclass(frozen=True)
class Comparison:
    """How one condition stands to another. Whatever cannot be worked out is NaN."""

    ratio: float
    ratio_low: float
    ratio_high: float
    hedges_g: float
    welch_p: float
    log_rank_p: float


def compare(one: Lifetimes, other: Lifetimes, tests: int = 1) -> Comparison:
    """The p-values are multiplied by `tests`, which is Bonferroni's correction."""
    if not len(one) or not len(other):
        return Comparison(*[math.nan] * 6)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # One trial, or no spread, gives NaN.
        ratio = one.mean / other.mean
        freedom = len(one) + len(other) - 2
        # The delta method, on the logarithm of the ratio.
        spread = math.hypot(one.error / one.mean, other.error / other.mean)
        margin = math.exp(stats.t.ppf((1 + CONFIDENCE) / 2, freedom) * spread)
        pooled = np.sqrt(np.divide((len(one) - 1) * one.variance + (len(other) - 1) * other.variance, freedom))
        welch = stats.ttest_ind(one.ticks, other.ticks, equal_var=False).pvalue if pooled > 0 else math.nan
        return Comparison(
            ratio,
            ratio / margin,
            ratio * margin,
            float((one.mean - other.mean) / pooled * (1 - 3 / (4 * freedom - 1))),
            float(np.minimum(welch * tests, 1)),
            float(np.minimum(stats.logrank(one.data, other.data).pvalue * tests, 1)),
        )
