"""Makes founders for a world with the `directions` senses, from a seed.

First, random sheep evolve in many worlds without wolves, which leaves varied sheep that graze and mate. Then an
evolution strategy finds them a taste in mates and a reward, scored across many hunted worlds. No genome passes from a
hunted world into the founders, so their action weights and bodies have never met a wolf.

The taste's form is given: one liking for all genes, times an emphasis on each from 1/e to e. So it cannot favour any
trait as such, and follows whomever a hunter picks.
"""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError, whole_number
from sim.lab.strategy import Vector, search
from sim.model import settings
from sim.model.config import MAX_SEED, Config, Shows
from sim.model.genome import Layout, layout_of
from sim.world.flock import Flock
from sim.world.world import World

FOUNDERS = 300
ISLANDS = 150
KEPT_FROM_AN_ISLAND = 5  # So that no lucky island's lines crowd out the rest.
PEACE_ROUNDS = 4
PEACE_TICKS = 900
# Random sheep mostly starve, so an island starts crowded.
PEACE = {"wolves.initial": 0, "wolves.respawn": False, "mating.merge": "random", "genes.founders": "random"}
CROWDING = 4

HUNT_TICKS = 600
HUNTERS = ("chaser", "stalker")
PAIRS = 64  # Of opposite trials, in each generation.
SEARCH_SPREAD = 0.5
SEARCH_STEP = 1.5
MAX_EMPHASIS = 1.0  # No gene counts more than e, or less than 1 ÷ e, times the middle.
TASTE_SPREAD = 0.1


@dataclass(frozen=True)
class Stock:
    """Sheep bred in peace, which can be given a taste and a reward.

    Those come as one vector: a shift of the evaluation weights, a liking for sheep that resemble victims, and how
    much each gene counts towards that. Every gene shares the liking's sign, so a taste cannot favour a trait as such.
    """

    layout: Layout
    genomes: Vector

    @property
    def traits(self) -> int:
        return len(self.layout.evaluation) + 1 + len(self.layout.profile)

    def endowed(self, traits: Vector) -> Flock:
        reward, liking, emphasis = np.split(traits, len(self.layout.evaluation) + np.arange(2))
        genomes = self.genomes.copy()
        genomes[:, self.layout.evaluation] += reward
        genomes[:, len(self.layout.profile) :] += liking * np.exp(emphasis.clip(-MAX_EMPHASIS, MAX_EMPHASIS))
        return Flock(self.layout.genes, genomes.astype(np.float32))


def breed(config: Config, seed: int, generations: int, progress: Callable[[Flock], None] = lambda _: None) -> Flock:
    """Return founders. `progress` is given those of each generation of the search; with none, they have no taste."""
    if config.senses.inputs != settings.SENSE_SETS["directions"]["senses.inputs"] or config.mating.shows != Shows.GENES:
        raise SkittishError("Breeding needs senses.set = directions and mating.shows = genes, as in the meadow preset.")
    random = np.random.default_rng(whole_number("seed", seed, 0, MAX_SEED))
    with ThreadPoolExecutor() as pool:
        stock = _raise_in_peace(config, random, pool)
        judge, founders = partial(_wins, config, stock, random, pool), stock.endowed(np.zeros(stock.traits))
        for traits in search(
            stock.traits, judge, random, rounds=generations, variations=PAIRS, spread=SEARCH_SPREAD, step=SEARCH_STEP
        ):
            founders = stock.endowed(traits)
            progress(founders)
    return founders


def _wins(
    config: Config, stock: Stock, random: np.random.Generator, pool: Executor, traits: Vector, variations: Vector
) -> Vector:
    """1 for each variation that loses fewer sheep than its opposite does in the same world, and -1 for more."""
    seeds, hunters = random.integers(MAX_SEED, size=PAIRS), np.resize(HUNTERS, PAIRS)
    plus, minus = (
        np.array([*pool.map(_losses, repeat(config), map(stock.endowed, traits + side), hunters, seeds)])
        for side in (variations, -variations)
    )
    return np.asarray(1.0 * (plus < minus) - (minus < plus))


def _raise_in_peace(config: Config, random: np.random.Generator, pool: Executor) -> Stock:
    if config.brain.in_torch:
        raise SkittishError("Breeding needs the compiled brain. Its founders can then found a deeper flock.")
    layout, flock = layout_of(config), None
    island = settings.changed(config, PEACE | {"sheep.initial": CROWDING * config.sheep.initial})
    for _ in range(PEACE_ROUNDS):
        seeds = random.integers(MAX_SEED, size=ISLANDS)
        flock = Flock(layout.genes, np.vstack([*pool.map(_survivors, repeat(island), repeat(flock), seeds)]))
        if len(flock) == 0:
            raise SkittishError(f"No sheep lasted {PEACE_TICKS} ticks under these settings, even without wolves.")
        island = settings.changed(config, PEACE)
    assert flock is not None
    genomes = flock.draw(FOUNDERS, int(random.integers(MAX_SEED))).astype(np.float64)
    profile = len(layout.profile)  # Tastes only drifted in peace, so they start afresh.
    genomes[:, profile:] = random.normal(0, TASTE_SPREAD, (FOUNDERS, profile))
    return Stock(layout, genomes)


def _survivors(config: Config, founders: Flock | None, seed: int) -> NDArray[np.float32]:
    world = World(config, seed, founders=founders)
    world.run(PEACE_TICKS)
    return world.flock().genomes[:KEPT_FROM_AN_ISLAND]  # The living are in random order.


def _losses(config: Config, founders: Flock, hunter: str, seed: int) -> float:
    """Kills for each turn that a sheep lived, so that a flock cannot score by shrinking."""
    world = World(config, seed, player=True, founders=founders)
    world.run(HUNT_TICKS, hunter)
    return np.inf if world.extinct else float(world.player.kills / world.summary()["sheep_steps"])
