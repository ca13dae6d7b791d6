"""Deeper brains, which need torch, and learning a shadow, which does not."""

from functools import partial

import sim
from tests.benchmarks.bench import Case, figure
from tests.benchmarks.engine import bytes_a_sheep
from tests.benchmarks.files import MINUTES, game_of
from tests.benchmarks.worlds import run, steps_of

SHEEP = (20, 300, 3000)
DEEP = {"brain.hidden_layers": 1}


def brain(name, preset, settings):
    return Case(name, partial(run, ticks=20, preset=preset, settings=settings), SHEEP, "sheep", "steps")


def learn_shadow(meter, minutes):
    meter.command("shadow", game_of(meter.bench, minutes), "--out", meter.bench.new_folder() / "learned.shadow")
    return minutes


def ten_ticks(meter, start, prepare):
    world = prepare(sim.World.restored(*start))
    world.run(1)  # The loop builds its modules here.
    before = steps_of(world)
    with meter.timing():
        world.run(10)
    return steps_of(world) - before


def against_a_loop(bench):
    """Both play the same ticks of the same world, after those in which the founders spend their energy on lambs."""
    from tests.learn.looped import looped

    size = {"world.size": 20, "sheep.initial": 10} if bench.quick else {"world.size": 200, "sheep.initial": 870}
    world = sim.World(sim.preset("paper", DEEP | size), seed=1)
    world.run(20)
    costs = [bench.cost(ten_ticks, world.snapshot(), prepare) for prepare in (lambda world: world, looped)]
    batched, loop = (cost.work / cost.seconds for cost in costs)
    print(
        f"\nWith one hidden layer and {world.population:,} sheep, the brain does {figure(batched)} steps a second: "
        f"{batched / loop:.0f} times a loop over each sheep's own modules. "
        f"With room to grow, a sheep takes {figure(bytes_a_sheep('paper', DEEP | size) / 1000)} kB.",
        flush=True,
    )


def learning(bench):
    """Deeper brains, and learning a shadow.

    Brains run with torch on the processor, for 20 ticks, under the simultaneous schedule.
    """
    bench.table(
        [
            brain("`paper`, `mlp` with no hidden layer", "paper", {"brain.network": "mlp"}),
            brain("`paper`, one hidden layer", "paper", DEEP),
            brain("`meadow`, one hidden layer", "meadow", DEEP),
            brain("`moor`, one hidden layer", "moor", DEEP),
            Case("`shadow`", learn_shadow, MINUTES, "minutes", "minutes"),
        ]
    )
    against_a_loop(bench)
