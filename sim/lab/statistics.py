"""Compares two conditions. A capped trial is censored: it says that the flock lasted at least that long."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from sim.study.chance import Gap, Summary, significant

CONFIDENCE = 0.95

Numbers = NDArray[np.float64]


def present(values: Numbers) -> Numbers:
    return values[np.isfinite(values)]


def comparable(one: Numbers, other: Numbers, *, paired: bool) -> tuple[Numbers, Numbers]:
    """From values by trial number, those that a test can use."""
    if not paired:
        return present(one), present(other)
    both = np.isfinite(one) & np.isfinite(other)
    return one[both], other[both]


def gap_between(one: Numbers, other: Numbers, *, paired: bool) -> Gap:
    return (Gap.paired if paired else Gap.between)(*comparable(one, other, paired=paired))


def margin(error: float, freedom: float) -> float:
    """Half the width of an interval."""
    return float(stats.t.ppf((1 + CONFIDENCE) / 2, freedom) * error) if error != 0 else 0.0


def hedges_g(one: Numbers, other: Numbers) -> float:
    """The gap between the means, in standard deviations between trials."""
    first, second = Summary.of(present(one)), Summary.of(present(other))
    freedom = first.size + second.size - 2
    squares = sum((each.size - 1) * each.deviation**2 for each in (first, second))
    if not squares > 0:
        return math.nan
    return (first.mean - second.mean) / math.sqrt(squares / freedom) * (1 - 3 / (4 * freedom - 1))


def ratio_between(one: Numbers, other: Numbers, *, paired: bool) -> tuple[float, float, float]:
    """The ratio of two means, and the ends of its interval.

    That is a jackknife of its logarithm, with the smaller sample's degrees of freedom. Lifetimes are so skewed that
    the delta method's interval is too narrow for a few trials. In simulations, this one covers the truth 94 to 98 times
    in 100, from five trials up.
    """
    one, other = comparable(one, other, paired=paired)
    fewest = min(len(one), len(other))
    if not fewest or not other.mean():
        return math.nan, math.nan, math.nan
    ratio = float(one.mean() / other.mean())
    with np.errstate(all="ignore"):
        first, second = (np.log((each.sum() - each) / (len(each) - 1)) for each in (one, other))
        if paired:  # A little wider than the plain jackknife, which covers only 93% of the time with five pairs.
            variance = fewest * (first - second).var() if fewest > 1 else np.nan
        else:
            variance = sum((len(each) - 1) * each.var() for each in (first, second))
        width = float(np.exp(margin(np.sqrt(variance), fewest - 1)))
    return ratio, ratio / width, ratio * width


@dataclass(frozen=True)
class Lifetimes:
    """Every trial has the same cap, so none is censored before another dies.

    The plain mean of the ticks is then the area under the Kaplan-Meier curve up to the cap: the restricted mean. With
    any trial censored, it is a lower bound on the mean time to extinction, and must be shown as one.
    """

    ticks: Numbers  # By trial number, and NaN for a trial that has not ended.
    censored: NDArray[np.bool_]

    @cached_property
    def ended(self) -> Self:
        return type(self)(present(self.ticks), self.censored[np.isfinite(self.ticks)])

    @cached_property
    def summary(self) -> Summary:
        return Summary.of(self.ended.ticks)

    @property
    def median(self) -> tuple[float, bool]:
        """The median, and whether the true one is greater: it is if either middle trial is censored."""
        size = self.summary.size
        return (
            (float(np.median(self.ended.ticks)), bool(2 * self.censored.sum() >= size)) if size else (math.nan, False)
        )

    @cached_property
    def data(self) -> "stats.CensoredData":
        return stats.CensoredData.right_censored(self.ended.ticks, self.ended.censored)

    def curve(self) -> tuple[Numbers, Numbers]:
        """Return the Kaplan-Meier curve: ticks, and the share of flocks alive after each."""
        survival = stats.ecdf(self.data).sf
        return np.append(0, survival.quantiles), np.append(1, survival.probabilities)


@dataclass(frozen=True)
class SurvivalTests:
    """How one condition's lifetimes stand to another's. Whatever cannot be worked out is NaN."""

    means: Gap
    log_rank_z: float  # Above 0 if the first outlives the second.

    @classmethod
    def of(cls, one: Lifetimes, other: Lifetimes, *, paired: bool) -> Self:
        means = gap_between(one.ticks, other.ticks, paired=paired)
        if paired:  # The log-rank test with a stratum for each pair, which comes to counting who outlived whom.
            leads = present((one.ticks + one.censored / 2) - (other.ticks + other.censored / 2))
            return cls(means, float(np.sign(leads).sum() / math.sqrt(np.count_nonzero(leads) or math.nan)))
        if not one.summary.size or not other.summary.size:
            return cls(means, math.nan)
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # No deaths give NaN.
            return cls(means, -float(stats.logrank(one.data, other.data).statistic))

    @property
    def log_rank_p(self) -> float:
        return float(2 * stats.norm.sf(abs(self.log_rank_z)))

    def direction(self, *, looks: int) -> int:
        """1 for longer and -1 for shorter, if both tests find it. Where curves cross, they may find opposite things."""
        by_rank = int(np.sign(self.log_rank_z)) if significant(self.log_rank_p, looks=looks) else 0
        return by_rank if by_rank == self.means.direction(looks=looks) else 0
