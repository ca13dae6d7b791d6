"""Recordings to learn from, and how a hunter does in games that no shadow has seen."""

import math
import random

import numpy as np

import sim
from sim.replay import Recorder

MEADOW = sim.preset("meadow")
CLUMSY = "clumsy"
GAME_TICKS = 1800


def clumsy_commands(world):
    """A script unlike a shadow: slow, on eight keys, off its aim, and given to pauses and early bites."""
    dice, hunter = random.Random(world.seed), sim.Hunter({"wool": 8}, charge_from=4, reaction_seconds=0.35)
    while True:
        error, moving, early = dice.gauss(0, 0.35), dice.random() > 0.12, dice.random() < 0.05
        for _ in range(15):
            meant = world.hunter_command(hunter)
            angle = round((math.atan2(meant.dy, meant.dx) + error) / (math.pi / 4)) * math.pi / 4
            yield sim.Command(moving * math.cos(angle), moving * math.sin(angle), meant.gait, meant.bite or early)


def hunt(world, hunter, ticks):
    if hunter != CLUMSY:
        world.run(ticks, hunter)
        return
    commands, end = clumsy_commands(world), world.tick + ticks
    while world.tick < end and not world.extinct:
        world.substep(next(commands))


def record(hunter, path, ticks=GAME_TICKS, seed=1):
    world = sim.World(MEADOW, seed, player=True)
    with Recorder(world, path):
        hunt(world, hunter, ticks)
    return path


def results(hunter, seeds, ticks=GAME_TICKS):
    """For each game: kills a minute, the share of ticks that end at a run, and the flock's mean wool at the end."""
    rows = []
    for seed in seeds:
        world, running = sim.World(MEADOW, seed, player=True), []
        for _ in range(ticks // 10):
            hunt(world, hunter, 10)
            running.append(world.player.running)
        minutes = world.tick / (60 * MEADOW.pace.ticks_per_second)
        rows.append((world.player.kills / minutes, np.mean(running), world.sheep["wool"].mean()))
    return np.rec.fromrecords(rows, names=["kills", "running", "wool"])
