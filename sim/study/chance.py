"""The one rule for "beyond chance", which every card, caption and report uses.

A gap is beyond chance when a two-sided t test gives p < FALSE_ALARMS / looks. `looks` counts every gap that could have
made the same screen or table claim something. So where nothing differs, at most one such screen in twenty claims
anything, provided that the figures are independent and roughly normal. Sheep of one flock are kin, and so are not
independent: to name a cause, compare whole flocks.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

FALSE_ALARMS = 0.05


class Summary(NamedTuple):
    """A sample's size, mean and standard deviation (with n - 1). What too few values cannot give is NaN."""

    size: int
    mean: float
    deviation: float

    @classmethod
    def of(cls, values: ArrayLike) -> Self:
        sample = np.asarray(values, float)
        mean = float(sample.mean()) if sample.size else math.nan
        return cls(sample.size, mean, float(sample.std(ddof=1)) if sample.size > 1 else math.nan)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return self.deviation / math.sqrt(self.size) if self.size > 1 else math.nan


@dataclass(frozen=True)
class Gap:
    """One figure less another, with the standard error of that and its degrees of freedom."""

    size: float
    error: float
    freedom: float

    @classmethod
    def between(cls, one: ArrayLike | Summary, other: ArrayLike | Summary) -> Self:
        """Between the means of two independent samples, by Welch's test."""
        first, second = (sample if isinstance(sample, Summary) else Summary.of(sample) for sample in (one, other))
        error, freedom = math.hypot(first.error, second.error), math.nan
        if error > 0:
            freedom = 1 / sum((sample.error / error) ** 4 / (sample.size - 1) for sample in (first, second))
        return cls(first.mean - second.mean, error, freedom)

    @classmethod
    def paired(cls, one: ArrayLike, other: ArrayLike) -> Self:
        """Between samples whose nth values belong together. `other` may be one fixed number."""
        gaps = Summary.of(np.asarray(one, float) - np.asarray(other, float))
        return cls(gaps.mean, gaps.error, gaps.size - 1)

    @classmethod
    def from_controls(cls, value: float, controls: ArrayLike) -> Self:
        """Between a single run and its controls: could it have been one more of them?"""
        others = Summary.of(controls)
        return cls(value - others.mean, math.hypot(others.deviation, others.error), others.size - 1)

    @property
    def p(self) -> float:
        """Two-sided. NaN where there is no scatter to judge the gap by."""
        from scipy.special import stdtr  # It is slow to load, and the game's window should not wait.

        return float(2 * stdtr(self.freedom, -abs(self.size) / self.error)) if self.error > 0 else math.nan

    def beyond_chance(self, *, looks: int) -> bool:
        return significant(self.p, looks=looks)

    def direction(self, *, looks: int) -> int:
        """1 if the first figure is higher beyond chance, -1 if it is lower, and otherwise 0."""
        return int(math.copysign(1, self.size)) if self.beyond_chance(looks=looks) else 0


def significant(p: float, *, looks: int) -> bool:
    """The same rule for the p-value of any other test. Sharing the error among the looks is Bonferroni's correction."""
    return bool(p < FALSE_ALARMS / looks)


def standing_out(run: ArrayLike, controls: ArrayLike) -> list[bool]:
    """Which figures of a single run are beyond chance. `controls` has a row of the same figures for each control.

    One flock's figures are far from normal, so the t test alone claims too much. A figure must also lie further out
    than any figure of any control does. Then the error rate is at most 1 in 1 + the controls, whatever their shape.
    """
    runs = np.vstack([run, controls])
    own, *others = (
        [Gap.from_controls(value, rest) for value, rest in zip(figures, np.delete(runs, number, 0).T, strict=True)]
        for number, figures in enumerate(runs)
    )
    rarest = min((gap.p for gaps in others for gap in gaps if gap.error > 0), default=1)
    return [gap.beyond_chance(looks=len(own)) and gap.p < rarest for gap in own]
