"""Breeds a taste in mates for the paper's world, by selection among whole worlds.

It is an evolution strategy. Each world starts from random sheep who all share one variant of the taste, and the
taste moves toward the variants whose flocks lasted longest. Nothing but survival time is scored.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

import sim
from sim.base.errors import SkittishError, whole_number
from sim.lab import workers
from sim.lab.plan import Condition, Plan
from sim.lab.strategy import Vector, search
from sim.model.config import MAX_SEED
from sim.model.genome import layout_of
from sim.world.flock import Flock

MAX_TICKS = 6000
STEP = 2
MAX_ROUNDS = 1000
MAX_WORLDS = 100_000


@dataclass(frozen=True)
class Round:
    taste: Flock  # After this round.
    survivors: int  # Flocks alive at MAX_TICKS.


def breed_taste(seed: int, rounds: int, worlds: int) -> Iterator[Round]:
    config = sim.preset("paper", {"mating.partner": "favourite"})
    genes, dice = layout_of(config).tastes, np.random.default_rng(whole_number("--seed", seed, 0, MAX_SEED))
    whole_number("--rounds", rounds, 1, MAX_ROUNDS)
    whole_number("--worlds", worlds, 2, MAX_WORLDS)
    plan = Plan("", (), worlds, MAX_TICKS, seed)
    breeding, numbers = Condition("breeding a taste", config), count()
    survivors = 0

    def judge(taste: Vector, variations: Vector) -> Vector:
        nonlocal survivors
        trials = [
            plan.trial(replace(breeding, founders=Flock(genes, (taste + variation)[None])), next(numbers))
            for variation in variations
        ]
        outcomes = pool.run_all(trials)
        for outcome in outcomes:
            if outcome.error:
                raise SkittishError(f"A world failed: {outcome.error}")
        survivors = sum(bool(outcome.columns["censored"]) for outcome in outcomes)
        return _scores(np.array([outcome.columns["survival_ticks"] for outcome in outcomes]))

    sim.warm_up()
    with workers.threads() as pool:
        for taste in search(len(genes), judge, dice, rounds=rounds, variations=worlds, spread=1, step=STEP):
            yield Round(Flock(genes, taste[None].astype(np.float32)), survivors)


def _scores(ticks: np.ndarray) -> np.ndarray:
    """Ranks, which ties share, with mean 0 and standard deviation 1."""
    ordered = np.sort(ticks)
    ranks = (ordered.searchsorted(ticks, "left") + ordered.searchsorted(ticks, "right")) / 2
    return np.asarray((ranks - ranks.mean()) / (ranks.std() or 1))
