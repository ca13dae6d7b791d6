"""Runs that between them use every part of the engine. As a program, it prints their hashes."""

import json

import numpy as np

import sim

BARE = {"grass.initial_share": 0.001, "grass.first_growth_max": 1_000_000}
WORLDS = {
    "paper": ("paper", {}),
    "poster": ("poster", {"mating.merge": "euclidean", "mating.profile": "decoy", "world.size": 40}),
    "meadow": ("meadow", {}),
    "meadow with wolves": ("meadow", {"wolves.initial": 3, "wolves.sight": 8, "mating.profile": "blind"}),
    "other readings": ("paper", {"senses.bearing": "unwrapped", "genes.noise": "uniform", "mating.squash": "sigmoid"}),
    "bare, with a pack": ("paper", BARE | {"world.size": 560, "wolves.initial": 400}),
    "large": ("paper", {"world.size": 150, "sheep.initial": 1700, "mating.merge": "squared-difference"}),
}
TICKS = 60


def new_world(name, seed=5):
    return sim.World(sim.preset(*WORLDS[name]), seed, player=True)


def random_commands(seed):
    """An endless stream of commands, each held for a while, as a person's are."""
    random = np.random.default_rng(seed)
    while True:
        dx, dy = random.choice([0, 1, -1, random.uniform(-2, 2), random.uniform(-0.02, 0.02)], 2).tolist()
        command = sim.Command(dx, dy, ["stalk", "run"][random.integers(2)], bool(random.integers(2)))
        yield from [command] * random.integers(1, 20)


def history(name):
    """The state hash after each way of driving the player."""
    world, commands, hashes = new_world(name), random_commands(1), []
    for _ in range(TICKS):
        world.step(next(commands))
    for hunter in (None, "shepherd", "light-eater", "cull"):
        hashes.append(world.state_hash())
        world.run(TICKS, hunter)
    return [*hashes, world.state_hash()]


if __name__ == "__main__":
    print(json.dumps({name: history(name) for name in reversed(WORLDS)}))
