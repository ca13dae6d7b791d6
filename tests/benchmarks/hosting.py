"""The moor as other programs use it: maps, a host's calls, environments, plans and a class's files."""

from dataclasses import replace

import numpy as np
from PIL import Image

import sim
from sim.base.outputs import Output
from sim.base.tables import write_csv
from sim.study.contest import Contest
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS
from tests.benchmarks.bench import Case
from tests.benchmarks.experiments import run_plan
from tests.benchmarks.worlds import SEED, SHEEP, flock_of
from tests.host.test_maps import COLOURS

CALLS, STEPS = 40, 200
SAMPLED = """
preset = "moor"
hunter = "chaser"
max_ticks = 100
outcomes = ["final.legs"]
schedule = [{{ every = 10, set.grass.energy = 9 }}]
sample = {{ points = {}, ranges.sheep.stride = [0.2, 0.5], ranges.pack.size = [1, 4] }}
"""


def write_map(bench, side):
    ground = np.random.default_rng(SEED).choice(4, (side, side), p=[0.85, 0.1, 0.03, 0.02])
    Image.fromarray(COLOURS[ground]).save(path := bench.new_folder() / "level.png")
    return path


def open_map(meter, side):
    path = write_map(meter.bench, side)
    with meter.timing():
        sim.World(sim.preset("moor", {"terrain.map": path, "sheep.initial": side**2 // 10}), SEED, True).run(
            10, "chaser"
        )
    return side**2


def call(meter, sheep):
    world = sim.World(flock_of(sheep, "moor"), SEED, player=True)
    chosen = world.sheep[["id", "x", "y"]][:CALLS].tolist()
    with meter.timing():
        for sheep_id, x, y in chosen:
            world.place_threats([(x, y, 4)])
            world.place_wolf(x, y)
            world.damage(sheep_id, 1)
            world.kill(sheep_id)
            world.spawn(x, y)
    return 5 * CALLS


def act_as_a_pack(meter, wolves):
    from sim.envs.pack import PackEnv

    env = PackEnv(wolves)
    env.reset(SEED)
    moves = np.random.default_rng(SEED).uniform(-1, 1, (STEPS, wolves, 7)).astype(np.float32)
    with meter.timing():
        for actions in moves:
            env.step(dict(zip(env.agents, actions, strict=True)))
    return STEPS * wolves


def sample(meter, points):
    run_plan(meter, SAMPLED.format(points), 1, meter.bench.new_folder())
    return points


def pool(meter, files):
    """Every file has the same run, under a seed of its own."""
    contest = Contest(replace(ROUNDS["wool"].comparison(Setup(sim.preset("moor"))), ticks=240), SEED)
    contest.shown.advance_to(contest.shown.end)
    folder, table = meter.bench.new_folder(), contest.table()
    for seed in range(files):
        write_csv(Output(folder / f"{seed}.csv", "history"), table | {"seed": np.full(len(table["seed"]), seed)})
    meter.command("pool", folder, "--out", folder / "class.html")
    return files


def hosting(bench):
    """The moor in other programs.

    A command's time includes its start and its report.
    """
    bench.table(
        [
            Case("From a picture to tick 10", open_map, (16, 64, 512), "tiles a side", "tiles"),
            Case("A host's calls", call, SHEEP, "sheep", "calls"),
            Case("The pack's environment", act_as_a_pack, (1, 3, 30), "wolves", "wolf-steps"),
            Case("`experiment`, with a sample and a schedule", sample, (2, 16, 256), "points", "points"),
            Case("`pool`", pool, (1, 30, 300), "files", "files"),
        ]
    )
