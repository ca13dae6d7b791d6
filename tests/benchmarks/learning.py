"""The torch brains, the shadow and the environment: `python -m tests.benchmarks.learning brains|shadow|fidelity|env`.

Times are CPU time, on one thread.
"""

import sys
import time
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np
import torch

import sim
import sim.envs
from sim import shadow
from sim.learn.lessons import learn_from
from tests.learn.looped import looped
from tests.learn.teachers import CLUMSY, GAME_TICKS, MEADOW, record, results
from tests.processes import python

HELD_OUT = range(1000, 1030)


def sheep_steps_a_second(world, ticks, hunter=None):
    before, started = world.summary()["sheep_steps"], time.process_time()
    world.run(ticks, hunter)
    seconds = time.process_time() - started
    return (world.summary()["sheep_steps"] - before) / seconds


def brains():
    """Both play the same ticks of the same world, after those in which the founders spend their energy on lambs."""
    world = sim.World(sim.preset("paper", {"brain.hidden_layers": 1, "world.size": 200, "sheep.initial": 870}), seed=1)
    world.run(20)
    start, population = world.snapshot(), world.population
    speeds = []
    for prepare, repeats in ((lambda world: world, 5), (looped, 1)):
        runs = []
        for _ in range(repeats):
            twin = prepare(sim.World.restored(*start))
            twin.run(1)  # The loop builds its modules here.
            runs.append(sheep_steps_a_second(twin, 10))
        speeds.append(np.median(runs))
    print(f"{population:,} sheep. Sheep-steps a second: batched {speeds[0]:,.0f}, a loop {speeds[1]:,.0f}")
    print(f"{speeds[0] / speeds[1]:.0f} times the loop")


def shadow_speed():
    with TemporaryDirectory() as folder:
        replay, out = record("light-eater", Path(folder) / "game.replay"), Path(folder) / "game.shadow"
        started = time.perf_counter()
        python("-m", "sim", "shadow", replay, "--out", out, OMP_NUM_THREADS="1")
        used = getrusage(RUSAGE_CHILDREN)
        print(f"skittish shadow on six minutes of play: {time.perf_counter() - started:.1f} s", end=" ")
        print(f"({used.ru_utime + used.ru_stime:.1f} s of CPU), {out.stat().st_size:,} bytes")
        hunters = {"no hunter": None, "its teacher": "light-eater", "the shadow": shadow.load(out)}
    for name, hunter in hunters.items():
        worlds = [sim.World(MEADOW, seed, player=hunter is not None) for seed in range(9)]
        speed = np.median([sheep_steps_a_second(world, GAME_TICKS, hunter) for world in worlds])
        print(f"Sheep-steps a second with {name}: {speed:,.0f}")


def fidelity():
    print("| Teacher | Appetite learned | Kills a minute | Time running | Wool at the end |\n|---|---|---|---|---|")
    for teacher in (*sim.HUNTERS, CLUMSY):
        with TemporaryDirectory() as folder:
            learned = learn_from([record(teacher, Path(folder) / "game.replay", seed=999)]).shadow
        pair = [results(hunter, HELD_OUT) for hunter in (teacher, learned)]
        cells = [
            " → ".join(format(games[name].mean(), style) for games in pair)
            for name, style in (("kills", ".1f"), ("running", ".0%"), ("wool", ".2f"))
        ]
        appetite = ", ".join(f"{trait} {tiles:.0f}" for trait, tiles in learned.appetite.items()) or "none"
        print(f"| `{teacher}` | {appetite} | {' | '.join(cells)} |", flush=True)


def env():
    for frame_skip in (4, 12):
        wolf = gymnasium.make("Skittish/Wolf-v0", frame_skip=frame_skip)
        actions = np.random.default_rng(1).uniform(-1, 1, (30_000, 4)).astype(np.float32)
        wolf.reset(seed=1)
        wolf.step(actions[0])
        started = time.process_time()
        for action in actions:
            if any(wolf.step(action)[2:4]):
                wolf.reset()
        print(f"frame_skip {frame_skip}: {len(actions) / (time.process_time() - started):,.0f} steps a second")


if __name__ == "__main__":
    torch.set_num_threads(1)
    sim.warm_up()
    parts = {"brains": brains, "shadow": shadow_speed, "fidelity": fidelity, "env": env}
    for part in sys.argv[1:] or parts:
        parts[part]()
