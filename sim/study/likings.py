"""Which features the living flock likes and dislikes in a mate: the paper's Figures 5 and 6, for one moment.

Each sheep's weights are scaled to run from −1 to 1, and then averaged. In the meadow they are a bred taste times what a
sheep remembers of victims, so their curves show memory and not evolution.
"""

from __future__ import annotations

import numpy as np

import sim
from sim.model.config import Merge, Shows
from sim.model.genome import TASTE_FOR_VICTIMS, linear_layout_of
from sim.world.inspection import preference_weights

SAMPLE = 500  # Sheep. Their order is shuffled in every tick, so the first are a fair sample.
# What the preference network weighs for each feature. The other merges have no weight for each.
WEIGHED = {
    Merge.OTHER_GENOME: "more of it",
    Merge.VICTIM_LIKENESS: "more of it",
    Merge.VICTIM_RESEMBLANCE: "more of it",
    Merge.ABSOLUTE_DIFFERENCE: "being unlike her in it",
    Merge.SQUARED_DIFFERENCE: "being unlike her in it",
}


def likings(world: sim.World) -> dict[str, float]:
    """Return the mean normalised weight on each feature, from −1 to 1, or NaN where there is none."""
    features = linear_layout_of(world.config).seen
    if world.extinct or world.config.mating.merge not in WEIGHED:
        return dict.fromkeys(features, np.nan)
    weights = preference_weights(world, SAMPLE)
    return dict(zip(features, normalised(weights).mean(axis=0).tolist(), strict=True))


def tastes_in_use(config: sim.Config) -> tuple[str, ...]:
    """The genes of taste that bear on a ewe's choice, where suitors show only their bodies and so they are few."""
    if config.mating.shows != Shows.BODY or config.mating.merge not in WEIGHED:
        return ()
    if config.mating.merge == Merge.VICTIM_RESEMBLANCE:
        return (TASTE_FOR_VICTIMS,)
    return linear_layout_of(config).tastes[: len(config.body.genes)]


def inherited_tastes(world: sim.World) -> dict[str, float]:
    """The flock's mean of each of those."""
    genes = tastes_in_use(world.config)
    flock = world.flock() if genes and not world.extinct else None
    return {gene: np.nan if flock is None else float(flock[gene].mean()) for gene in genes}


def normalised(weights: np.ndarray) -> np.ndarray:
    """Scale each sheep's row so that its greatest liking is 1 and its greatest dislike is −1."""
    greatest = np.where(weights > 0, weights.max(axis=1, keepdims=True), -weights.min(axis=1, keepdims=True))
    return np.asarray(weights / np.where(greatest > 0, greatest, 1))
