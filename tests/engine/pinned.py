"""Histories of the released worlds, which no later engine may change. As a program, it prints them.

`pinned.json` was printed by release 0.1.0. Each history has the state hash, and a digest of what a caller reads, after
each way of driving the player.
"""

import hashlib
import json

import numpy as np

import sim
from tests.engine.histories import RELEASED_WORLDS, random_commands

SHEEP = "id x y dx dy heading action alarm scares energy age generation mother father wool legs ears wariness"
EVENTS = "kind cause tick x y other id mother father age generation wool legs ears wariness"
PINNED = RELEASED_WORLDS | {
    "paper, absolute difference": ("paper", {"mating.merge": "absolute-difference", "mating.squash": "shifted-tanh"}),
    "paper, bred taste": ("paper", {"genes.founders": "bred-taste", "mating.partner": "favourite"}),
    "paper, showing a display": ("paper", {"mating.shows": "display"}),
    "paper, showing preferences": ("paper", {"mating.shows": "preferences"}),
    "paper, showing learning": ("paper", {"mating.shows": "learning", "learning.weights": "wolf"}),
    "paper with the meadow's senses": ("paper", {"senses.set": "directions", "sheep.moves": "compass"}),
    "poster as it is": ("poster", {}),
    "meadow with the paper's senses": ("meadow", {"senses.set": "bearings", "genes.founders": "random"}),
    "meadow, unbred": ("meadow", {"genes.founders": "unbred", "learning.weights": "all"}),
    "meadow, decoys": ("meadow", {"mating.profile": "decoy", "senses.witness_range": 6}),
    "meadow, random mates": ("meadow", {"mating.merge": "random", "learning.rate": 0}),
    "meadow, showing learning": ("meadow", {"mating.shows": "learning", "genes.founders": "random"}),
}
HUNTERS = ("chaser", "stalker", "shepherd", "dark-eater", "cull", None)
TICKS = 50


def digest(rows, columns):
    values = np.array([rows[name] for name in columns.split()], np.float64)
    return hashlib.sha256(values.tobytes()).hexdigest()[:12]


def history(name, seed=11):
    world, commands = sim.World(sim.preset(*PINNED[name]), seed, player=True), random_commands(2)
    events = np.concatenate([world.substep(next(commands)) for _ in range(TICKS * world.config.pace.substeps + 5)])
    steps = [f"{world.state_hash()} {digest(events, EVENTS)}"]
    for hunter in HUNTERS:
        world.run(TICKS, hunter)
        born, learned = world.sheep, world.sheep_as_learned
        readings = digest(born, f"{SHEEP} flocking choosiness"), digest(learned, "wariness flocking choosiness")
        steps.append(" ".join([world.state_hash(), *readings]))
    world.configure({"learning.rate": 0.01, "body.legs_max": 2, "body.ears_max": 6, "body.allowance": 0.7})
    world.cull(3)
    world.run(TICKS, "light-eater")
    return [*steps, world.state_hash()]


if __name__ == "__main__":
    print(json.dumps({name: history(name) for name in PINNED}, indent=1))
