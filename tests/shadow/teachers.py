"""Play to learn from, and how a hunter does in games that no shadow has seen."""

from dataclasses import replace

import numpy as np

import sim
from sim.replay import Recorder
from sim.shadow.clumsy import Clumsy, night
from sim.shadow.learning import learn
from sim.shadow.notes import Notes
from sim.shadow.words import habits

MEADOW, MOOR = sim.preset("meadow"), sim.preset("moor")
GAME_TICKS = 1800
STYLES = ("chaser", "stalker", "flusher", "flanker", "light-eater", "dark-eater")


def hunt(world, hunter, ticks):
    if not isinstance(hunter, Clumsy):
        world.run(ticks, hunter)
        return
    end = world.tick + ticks
    while world.tick < end and not world.extinct:
        world.substep(hunter.command(world))


def record(hunter, path, ticks=GAME_TICKS, seed=1):
    world = sim.World(MEADOW, seed, player=True)
    with Recorder(world, path):
        hunt(world, hunter, ticks)
    return path


def shadow_of(style, seed=1, earlier=None, seconds=60):
    """What one clumsy night among the moor's founders teaches."""
    return learn([night(sim.World(MOOR, seed, player=True), style, seconds, seed)], earlier)


def is_described_as(shadow, style):
    """Sniffing is left out, since a chaser may go a whole night with no need to."""
    learned, taught = (
        [phrase for phrase in habits(hunter) if not phrase.startswith("sniffs")]
        for hunter in (shadow, sim.HUNTERS[style])
    )
    return learned == taught


def results(hunter, seeds, ticks=GAME_TICKS, config=MEADOW):
    """For each game: kills a minute, the share of ticks that end at a run, and the flock's mean wool at the end."""
    rows = []
    for seed in seeds:
        world, running = sim.World(config, seed, player=True), []
        for _ in range(ticks // 10):
            hunt(world, hunter, 10)
            running.append(world.player.running)
        minutes = world.tick / (60 * config.pace.ticks_per_second)
        rows.append((world.player.kills / minutes, np.mean(running), world.sheep["wool"].mean()))
    return np.rec.fromrecords(rows, names=["kills", "running", "wool"])


def stubborn_night(seed, *, howl_every=None, goes_round=False):
    """Notes on a script that shares no rule with a shadow.

    It keeps to one sheep for up to four seconds, hammers on the bite key, lets go of every key while it eats, and is
    slow to start again. It may howl by the clock, or take a wide way round horns.
    """
    world, notes, dice = sim.World(MOOR, seed, player=True), Notes(), np.random.default_rng(seed)
    prey, since, resting_until, size = None, 0, 0, MOOR.world.size
    for moment in range(3600):
        wolf = world.player
        if wolf["eating"]:
            resting_until = moment + 40
        if moment % 12 == 0:
            sheep = world.sheep
            east, south = ((sheep[axis] - wolf[axis] + size / 2) % size - size / 2 for axis in "xy")
            if prey not in sheep["id"] or moment > since + 240 or moment < resting_until:
                prey, since = sheep["id"][(np.hypot(east, south) + 99 * sheep["crouched"]).argmin()], moment
            (row,) = np.flatnonzero(sheep["id"] == prey)
            way, facing = east[row] + 1j * south[row], sheep["facing_x"][row] + 1j * sheep["facing_y"][row]
            circling = goes_round and sheep["action"][row] == sim.Action.STAND and (way / facing).real < 0.3
            angle = np.angle(way * (0.4 + 1j if circling else 1)) + dice.normal(0, 0.3)
            key = np.exp(1j * np.round(angle / (np.pi / 4)) * np.pi / 4)
        howling = howl_every and moment % (60 * howl_every) < 60 and not wolf["resting from howl"]
        command = sim.Command(key.real, key.imag, "run", bool(abs(way) < 2.5 and moment % 10 == 0 and not circling))
        command = replace(sim.Command() if moment < resting_until else command, moves=["howl"] if howling else [])
        notes.take(world, command)
        world.substep(command)
    return notes
