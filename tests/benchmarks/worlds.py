"""Running worlds of every kind, in compiled code and from a loop in Python."""

import math
from functools import partial

import numpy as np

import sim
from sim import shadow
from sim.model.commands import CULL
from sim.model.config import Merge
from tests.benchmarks.bench import Case
from tests.processes import ROOT

SEED = 7001  # Nothing was tuned on it.
SHEEP = (50, 400, 10_000)
TICKS = 100
SHADOW = ROOT / "tests" / "samples" / "light-eater-1.shadow"
STEPS = "steps"


def flock_of(sheep, preset="meadow", room=1, wolves=0, settings=None):
    """Return a preset's settings for this many sheep, with `room` times its tiles and `wolves` for each sheep."""
    usual = sim.preset(preset)
    size = math.ceil(usual.world.size * math.sqrt(room * sheep / usual.sheep.initial))
    sizes = {
        "world.size": size,
        "sheep.initial": sheep,
        "wolves.initial": round(wolves * sheep) or usual.wolves.initial,
    }
    return sim.preset(preset, sizes | (settings or {}))


def steps_of(world):
    summary = world.summary()
    return summary["sheep_steps"] + summary["wolf_steps"]


def run(meter, sheep, hunter=None, ticks=TICKS, **kind):
    hunter = shadow.load(hunter) if hunter == SHADOW else hunter
    world = sim.World(flock_of(sheep, **kind), SEED, player=hunter not in (None, CULL))
    with meter.timing():
        world.run(ticks, hunter)
    return steps_of(world)


def run_on(meter, size):
    world = sim.World(sim.preset("paper", {"world.size": size}), SEED)
    with meter.timing():
        world.run(TICKS)
    return steps_of(world)


def run_tiny(meter, worlds):
    config = sim.preset("paper", {"world.size": 5, "sheep.initial": 4})
    with meter.timing():
        for seed in range(worlds):
            sim.World(config, SEED + seed).run(TICKS)
    return worlds


def make(meter, sheep):
    config = flock_of(sheep)
    with meter.timing():
        sim.World(config, SEED)
    return sheep


def catch(meter, rounds):
    config = sim.preset("meadow")
    flock = sim.World(config, SEED).flock()
    with meter.timing():
        sim.catch_test(config, flock, rounds=rounds, seed=SEED)
    return rounds


def running(name, sizes=SHEEP, **kind):
    return Case(name, partial(run, **kind), sizes, "sheep", STEPS)


def worlds(bench):
    """Worlds.

    `World.run` for 100 ticks, at the preset's density unless the row says otherwise. A step is a sheep's or a wolf's.
    """
    others = [merge for merge in Merge if merge not in (Merge.OTHER_GENOME, Merge.VICTIM_RESEMBLANCE)]
    variants = [("mating.merge", merge) for merge in others]
    variants += [("mating.partner", "favourite"), ("mating.profile", "decoy"), ("mating.shows", "learning")]
    bare = {"grass.initial_share": 0.0005, "grass.first_growth_max": 1_000_000}
    bench.table(
        [
            *(running(f"`{preset}`", preset=preset) for preset in ("paper", "poster", "meadow", "moor")),
            running("`moor`, four flankers", hunter="flanker", preset="moor", settings={"pack.size": 4}),
            running("`moor`, a pack that evolves", hunter="chaser", preset="moor", settings={"pack.evolves": True}),
            *(running(f"`paper`, `{key}={value}`", preset="paper", settings={key: value}) for key, value in variants),
            *(running(f"`meadow`, `{hunter}`", hunter=hunter) for hunter in ("chaser", "shepherd", CULL)),
            running("`meadow`, a shadow", hunter=SHADOW),
            running("`meadow`, very large, for 50 ticks", (50, 10_000, 100_000), hunter="chaser", ticks=50),
            running("`paper`, two wolves to a sheep", preset="paper", wolves=2),
            running("`meadow`, a wolf to four sheep", wolves=0.25),
            running("`paper`, starving", preset="paper", settings=bare),
            running("`meadow`, starving", settings=bare),
            running("`paper`, ten sheep to a tile", preset="paper", room=1 / 372),
            Case("`paper`'s 100 sheep in a huge world", run_on, (61, 400, 4000), "tiles a side", STEPS),
            Case("Making and running 5 × 5 worlds", run_tiny, (1, 30, 300), "worlds", "worlds"),
            Case("`catch_test`", catch, (1, 12, 120), "rounds", "rounds"),
            Case("Making a world", make, (50, 10_000, 100_000), "sheep", "sheep"),
        ]
    )


def loop(meter, ticks, turn, sheep=76):
    world = sim.World(flock_of(sheep), SEED, player=True)
    with meter.timing():
        while world.tick < ticks and not world.extinct:
            turn(world)
    return world.tick


def loop_among(meter, sheep, turn):
    return sheep * loop(meter, 40, turn, sheep)


def by_run(world):
    world.run(1000, "chaser")


def by_step(world):
    world.step(sim.Command(1, 0.3, "run", bite=True))


def by_substep(world):
    world.substep(sim.Command(1, 0.3, "run", bite=True))


def by_asking(world):
    world.substep(world.hunter_command("chaser"))


def by_reading(world):
    world.step(hunter="chaser")
    return world.sheep, world.wolves, world.player, world.grass


def act(meter, steps, **arguments):
    import gymnasium

    wolf = gymnasium.make("sim.envs:Skittish/Wolf-v0", **arguments)
    actions = np.random.default_rng(SEED).uniform(-1, 1, (steps, 4)).astype(np.float32)
    with meter.timing():
        wolf.reset(seed=SEED)
        for action in actions:
            if any(wolf.step(action)[2:4]):
                wolf.reset()
    return steps


def act_among(meter, sheep):
    config = flock_of(sheep)
    return sheep * act(meter, 100, frame_skip=12, overrides={"world.size": config.world.size, "sheep.initial": sheep})


def loops(bench):
    """From a loop in Python.

    The `meadow`, where a tick is 12 sub-steps. The first row is the engine's own pace. The environment takes random
    actions.
    """
    turns = {
        "`run`": by_run,
        "`step`": by_step,
        "`substep`": by_substep,
        "`hunter_command`, then `substep`": by_asking,
        "`step`, then reading all that is drawn": by_reading,
    }
    steps = (10, 2000, 20_000)
    bench.table(
        [
            *(
                Case(name, partial(loop, turn=turn), (5, 1000, 10_000), "ticks", "ticks")
                for name, turn in turns.items()
            ),
            Case("The same, in a large flock", partial(loop_among, turn=by_reading), SHEEP, "sheep", "sheep-ticks"),
            Case("`Skittish/Wolf-v0`", act, steps, STEPS, STEPS),
            Case("The same, a tick in each step", partial(act, frame_skip=12), steps, STEPS, STEPS),
            Case("The same, in a large flock", act_among, SHEEP, "sheep", "sheep-ticks"),
        ]
    )
