"""The estimators of quantitative genetics, each over the sheep born in a window of ticks. See docs/genetics.md.

All windows are worked out together, along the last axis. What cannot be estimated is NaN.

A sheep's relative fitness is its lambs over the cohort's mean, and a selection differential is a trait's covariance
with that. A gradient times the trait's standard deviation is the standardised gradient.

No surroundings shape a trait as born, so a body gene's heritability is near 1. It falls short where mutations are
stopped at 0 or 1, and for a habit, which is not a sum of genes. Single rows can exceed 1 by chance.

With N the births in one generation time, and k and V the mean and variance of lifetime lambs, the effective size is (N
k − 1) ÷ (k − 1 + V ÷ k). A sheep has one copy of each gene, so a neutral gene loses 1 ÷ Ne of its variance in a
generation, where a diploid's would lose 1 ÷ 2Ne.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.tables import Table

Numbers = NDArray[np.float64]
Ticks = NDArray[np.int64]

ROUNDING = 1e-10  # A variance or determinant beneath this is 0.


class Windows(NamedTuple):
    """Each holds the sheep born after its start, and no later than its end."""

    starts: Ticks
    ends: Ticks

    def sizes(self, born: Ticks) -> Ticks:
        return born.searchsorted(self.ends, "right") - born.searchsorted(self.starts, "right")

    def mean(self, born: Ticks, values: Numbers) -> Numbers:
        """`born` is in order, and runs along the last axis of `values`."""
        totals = np.zeros((*values.shape[:-1], len(born) + 1))
        values.cumsum(axis=-1, out=totals[..., 1:])
        first, last = (born.searchsorted(ticks, "right") for ticks in self)
        return np.asarray((totals[..., last] - totals[..., first]) / (last - first))


def estimates(lives: Table, traits: Sequence[str], windows: Windows, began: int) -> Table:
    """Return a row for each window. No birth is known from before tick `began`.

    `lives` are in order of birth. Each has the tick that it was `born`, the `lambs` that it mothered or fathered,
    whether it is `alive`, a row of traits under `own`, `mother` and `father`, and its parents' mean `parent_age`, which
    is NaN if it has none.
    """
    lambs = chosen(lives, ~np.isnan(lives["parent_age"]))
    with np.errstate(divide="ignore", invalid="ignore"):
        heritability, likeness = _resemblances(lambs, windows)
        mean_lambs, covariances = _fitness(lives, windows)
        own = np.arange(len(traits))
        differentials = covariances[-1, :-1] / mean_lambs
        generation_time = windows.mean(lambs["born"], lambs["parent_age"])
        birth_rate = windows.sizes(lambs["born"]) / (windows.ends - np.maximum(windows.starts, began))
        size = effective_size(birth_rate * generation_time, mean_lambs, covariances[-1, -1])
        by_trait = {
            "variance": _at_least_rounding(covariances[own, own], 0),
            "heritability": heritability,
            "differential": differentials,
            "gradient": gradients(covariances[:-1, :-1], differentials),
            "mate_likeness": likeness,
        }
    columns = {
        "generation_time": generation_time,
        "lambs_mean": mean_lambs,
        "lambs_variance": _at_least_rounding(covariances[-1, -1], 0),
        "effective_size": size,
    }
    for measure, rows in by_trait.items():
        columns |= {f"{measure}.{trait}": row for trait, row in zip(traits, rows, strict=True)}
    return {"cohort": windows.sizes(lives["born"])} | {name: row.astype(np.float32) for name, row in columns.items()}


def chosen(lives: Table, rows: NDArray[np.bool_]) -> Table:
    """Several times quicker than indexing, for a column with a row of traits in each cell."""
    return {name: column.compress(rows, axis=0) for name, column in lives.items()}


def effective_size(born_in_a_generation: Numbers, mean_lambs: Numbers, variance: Numbers) -> Numbers:
    """One over the chance that two genes, passed to different lambs, come from one parent.

    In a steady flock, where the mean is 2, this is Hill's (4N − 2) ÷ (variance + 2) for overlapping generations.
    """
    others, siblings = born_in_a_generation * mean_lambs - 1, mean_lambs - 1 + variance / mean_lambs
    return _at_least_rounding(others, np.nan) / _at_least_rounding(siblings, np.nan)


def gradients(covariances: Numbers, differentials: Numbers) -> Numbers:
    """Lande and Arnold's β = P⁻¹S. A trait that does not vary is left out, and traits that move as one have none."""
    matrices, identity = covariances.transpose(2, 0, 1), np.eye(len(covariances))
    spreads = np.sqrt(_at_least_rounding(matrices.diagonal(axis1=1, axis2=2), np.nan))
    correlations = matrices / (spreads[:, :, None] * spreads[:, None, :])
    correlations = np.where(np.isnan(correlations), identity, correlations)
    solvable = np.linalg.det(correlations) > ROUNDING
    correlations[~solvable] = identity
    scaled = differentials.T / spreads
    solved = np.linalg.solve(correlations, np.where(np.isnan(scaled), 0, scaled)[:, :, None])[:, :, 0]
    return np.where(solvable[:, None] & ~np.isnan(scaled), solved / spreads, np.nan).T


def _resemblances(lambs: Table, windows: Windows) -> tuple[Numbers, Numbers]:
    """Return the slope of a lamb's trait on its parents' mean, and the correlation between its parents."""
    own, hers, his = (np.ascontiguousarray(lambs[whose].T) for whose in ("own", "mother", "father"))
    moments = np.array([own, hers, his, own * (hers + his), hers * hers, his * his, hers * his])
    own, hers, his, own_by_parents, hers_squared, his_squared, hers_by_his = windows.mean(lambs["born"], moments)
    mothers, fathers, mates = hers_squared - hers**2, his_squared - his**2, hers_by_his - hers * his
    midparents = _at_least_rounding((mothers + fathers + 2 * mates) / 4, np.nan)
    spreads = np.sqrt(_at_least_rounding(mothers, np.nan) * _at_least_rounding(fathers, np.nan))
    return (own_by_parents - own * (hers + his)) / 2 / midparents, mates / spreads


def _fitness(lives: Table, windows: Windows) -> tuple[Numbers, Numbers]:
    """Return the mean of lifetime lambs, and the covariances among the traits and, last, lifetime lambs."""
    born, values = lives["born"], np.array([*lives["own"].T, lives["lambs"]])
    means = windows.mean(born, values)
    # Those who have died so far are the least fit, so a cohort says nothing of fitness until its last has.
    means[-1, windows.sizes(born[lives["alive"]]) > 0] = np.nan
    return means[-1], windows.mean(born, values[:, None] * values) - means[:, None] * means


def _at_least_rounding(values: Numbers, otherwise: float) -> Numbers:
    return np.where(values < ROUNDING, otherwise, values)
