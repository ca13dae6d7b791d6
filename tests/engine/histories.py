"""Runs that between them use every part of the engine. As a program, it prints their hashes."""

import json

import numpy as np

import sim
from sim.model.config import PAPER_SENSES

BARE = {"grass.initial_share": 0.001, "grass.first_growth_max": 1_000_000}
# Every behaviour is tried, and wolves breed and starve within a hundred ticks.
EVENTFUL_MOOR = {
    "world.size": 24,
    "sheep.initial": 90,
    "terrain.rocks": 4,
    "terrain.ponds": 2,
    "terrain.patch_radius": 1,
    "grass.initial_share": 0.9,
    "genes.founder_spread": 1,
    "mating.min_age": 10,
    "pack.size": 2,
    "pack.evolves": True,
    "pack.most": 3,
    "pack.ticks_per_meal": 30,
    "pack.meals_for_a_cub": 2,
}
EVERY_MOVE = sim.Hunter(stamina_to_charge=0.3, flank=0.5, moves={"pounce": 2, "howl": 4, "sniff": 10})
MORE_SENSES = {
    "senses.inputs": [*PAPER_SENSES, "able + alarm + grass here", "move: grass ahead"],
    "genes.founders": "random",
}
RELEASED_WORLDS = {
    "paper": ("paper", {}),
    "poster": ("poster", {"mating.merge": "euclidean", "mating.profile": "decoy", "world.size": 40}),
    "meadow": ("meadow", {}),
    "meadow with wolves": ("meadow", {"wolves.initial": 3, "wolves.sight": 8, "mating.profile": "blind"}),
    "other readings": ("paper", {"senses.bearing": "unwrapped", "genes.noise": "uniform", "mating.squash": "sigmoid"}),
    "bare, with a pack": ("paper", BARE | {"world.size": 560, "wolves.initial": 400}),
    "large": ("paper", {"world.size": 150, "sheep.initial": 1700, "mating.merge": "squared-difference"}),
}
WORLDS = RELEASED_WORLDS | {
    "moor": ("moor", {}),
    "moor with an evolving pack": ("moor", EVENTFUL_MOOR),
    "tiles with more senses": ("meadow", MORE_SENSES | {"terrain.rocks": 4, "genes.inheritance": "lamarckian"}),
}
TICKS = 60


def new_world(name, seed=5):
    return sim.World(sim.preset(*WORLDS[name]), seed, player=True)


def random_commands(seed):
    """An endless stream of commands, each held for a while, as a person's are."""
    random, buttons = np.random.default_rng(seed), np.random.default_rng([seed, 1])
    while True:
        dx, dy = random.choice([0, 1, -1, random.uniform(-2, 2), random.uniform(-0.02, 0.02)], 2).tolist()
        moves = [move for move in ("pounce", "howl", "sniff") if buttons.random() < 0.15]
        command = sim.Command(dx, dy, ["stalk", "run"][random.integers(2)], bool(random.integers(2)), moves)
        yield from [command] * random.integers(1, 20)


def history(name):
    """The state hash after each way of driving the player."""
    world, commands, hashes = new_world(name), random_commands(1), []
    for _ in range(TICKS):
        world.step(next(commands))
    for hunter in (None, "shepherd", "light-eater", EVERY_MOVE, "cull"):
        hashes.append(world.state_hash())
        world.run(TICKS, hunter)
    return [*hashes, world.state_hash()]


if __name__ == "__main__":
    print(json.dumps({name: history(name) for name in reversed(WORLDS)}))
