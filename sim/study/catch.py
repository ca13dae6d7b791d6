"""The catch test: how easy a flock's genes are to catch, apart from how well anyone has been playing."""

from sim.base.errors import whole_number
from sim.model import settings
from sim.model.commands import Hunter
from sim.model.config import MAX_ENERGY, MAX_SEED, Config
from sim.world.flock import Flock
from sim.world.world import World

MAX_ROUNDS = 1_000_000
# With no births there is no evolution, and with no other wolves every catch is the hunter's.
FROZEN = {"mating.min_energy": MAX_ENERGY, "mating.merge": "random", "wolves.initial": 0, "wolves.respawn": False}
FROZEN |= {"pack.size": 1, "pack.evolves": False}


def catch_test(config: Config, flock: Flock, hunter: str | Hunter = "chaser", rounds: int = 12, seed: int = 0) -> float:
    """Return a fixed hunter's catches a minute among newborn copies of a flock's genomes, which cannot breed.

    Each round is a fresh world of `sheep.initial` copies. Flocks tested with one seed meet the same grass and places.
    """
    rounds = whole_number("rounds", rounds, 1, MAX_ROUNDS)
    first_seed = whole_number("seed", seed, 0, MAX_SEED) * MAX_ROUNDS
    frozen, catches = settings.changed(config, FROZEN), 0
    for index in range(rounds):
        world = World(frozen, seed=(first_seed + index) % MAX_SEED, player=True, founders=flock)
        world.run(config.hunter.test_ticks, hunter)
        catches += world.player.kills
    return float(catches * 60 * config.pace.ticks_per_second / (rounds * config.hunter.test_ticks))
