"""The engine beside Mesa's wolf-sheep example, and its cost at scale."""

import json
import statistics
import time
import tracemalloc
from importlib.metadata import version

import sim
from tests.benchmarks.bench import figure, header, row
from tests.processes import python

ROUNDS = 7
SMALL = {"world.size": 61, "sheep.initial": 200}
LARGE = {"world.size": 1364, "sheep.initial": 100_000}
# Nobody is born or starves, so the flock keeps its size and density.
STEADY = {"mating.min_energy": 1000, "sheep.move_cost": 0, "sheep.failed_eating_cost": 0, "wolves.bite_damage": 0}
STEADY |= {"wolves.move_cost": 0, "wolves.bite_cost": 0}
GROUNDS = {
    "Lush": {"grass.initial_share": 1, "grass.regrow_min": 1, "grass.regrow_max": 5},
    "Grass on 1% of tiles": {"grass.initial_share": 0.01},
    "Grass on 0.05% of tiles": {"grass.initial_share": 0.0005, "grass.first_growth_max": 1_000_000},
}
WOLVES_PER_SHEEP = {"one wolf": 0, "1 wolf to 25 sheep": 0.04, "1 wolf to 4 sheep": 0.25}


def mesa_rate(seeds):
    """Animal-steps a second over 50-tick episodes, with the data collector off."""
    from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
    from mesa.examples.advanced.wolf_sheep.model import WolfSheep
    from mesa.experimental.devs import ABMSimulator

    steps = seconds = 0
    for seed in seeds:
        simulator = ABMSimulator()
        model = WolfSheep(width=61, height=61, initial_sheep=300, initial_wolves=30, seed=seed, simulator=simulator)
        model.datacollector.collect = lambda _: None
        for _ in range(50):
            steps += len(model.agents_by_type[Sheep]) + len(model.agents_by_type[Wolf])
            started = time.perf_counter()
            simulator.run_for(1)
            seconds += time.perf_counter() - started
    return steps / seconds


PAPER = "--preset paper --ticks 25000"
SEASON = "--preset moor --set pack.size=4 --hunter chaser --ticks 9000"


def skittish_runs(options, seeds):
    return [json.loads(python("-m", "sim", "run", *options.split(), "--json", "--seed", seed)) for seed in seeds]


def rate_of(runs):
    """Sheep-steps a second of `skittish run`. The wolves' steps take time but are not counted."""
    return sum(run["sheep_steps"] for run in runs) / sum(run["seconds"] for run in runs)


def mesa(bench):
    """Beside Mesa.

    Medians of seven rounds. Each times three seeds of both sides back to back, so that the ratio holds on a noisy
    machine. Mesa's animals do not learn, and its count includes wolves. Ours counts only sheep, though the time
    includes the wolves. Start-up is left out of both.
    """
    rounds = [[1000]] if bench.quick else [range(first, first + 3) for first in range(1000, 1000 + 3 * ROUNDS, 3)]
    timed = [(mesa_rate(seeds), skittish_runs(PAPER, seeds), skittish_runs(SEASON, seeds)) for seeds in rounds]
    theirs, papers, seasons = zip(*timed, strict=True)
    header("", "Steps a second", "Times Mesa")
    name = f"Mesa {version('mesa')}, wolf-sheep: 61 × 61, 300 sheep, 30 wolves, 50 ticks, no collector"
    row(name, figure(statistics.median(theirs)), "1")
    seconds = statistics.median(run["seconds"] for runs in seasons for run in runs)
    for name, runs in (
        ("`paper`, to extinction", papers),
        (f"`moor`, a season with its pack, in {seconds:.2f} s", seasons),
    ):
        ours = list(map(rate_of, runs))
        ratios = [rate / mesas for rate, mesas in zip(ours, theirs, strict=True)]
        spread = f"{statistics.median(ratios):.0f}; single rounds gave {min(ratios):.0f} to {max(ratios):.0f}"
        row(name, figure(statistics.median(ours)), spread)


def step_cost(settings, worlds, ticks):
    """Nanoseconds for a sheep's or a wolf's step."""
    steps = seconds = 0
    for seed in range(worlds):
        world = sim.World(sim.preset("paper", settings), seed=seed)
        world.run(ticks)
        summary = world.summary()
        steps += summary["sheep_steps"] + summary["wolf_steps"]
        seconds += summary["seconds"]
    return 1e9 * seconds / steps


def compare_sizes(bench, name, settings, wolves_per_sheep, ticks, rounds):
    def cost(size, worlds):
        wolves = max(1, round(wolves_per_sheep * size["sheep.initial"]))
        return step_cost(size | settings | {"wolves.initial": wolves}, worlds, ticks)

    costs = [(cost(SMALL, 1),) * 2 if bench.quick else (cost(SMALL, 40), cost(LARGE, 1)) for _ in range(rounds)]
    small, large = sorted(costs, key=lambda pair: pair[1] / pair[0])[rounds // 2]
    row(name, f"{small:.0f}", f"{large:.0f}", f"{large / small:.1f}")


def bytes_a_sheep(preset, settings):
    tracemalloc.start()
    world = sim.World(sim.preset(preset, settings), seed=1)
    world.run(1)
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return allocated / world.population


def scale(bench):
    """At scale.

    Nanoseconds for an animal's step under `paper`, at one density: 61 × 61 tiles, and 1,364 × 1,364. In all rows but
    the last, nobody is born or starves, so that the density holds.
    """
    sim.warm_up()
    header("Grass and wolves", "200 sheep", "100,000 sheep", "Ratio")
    for ground, grass in GROUNDS.items():
        for wolves, share in WOLVES_PER_SHEEP.items():
            compare_sizes(bench, f"{ground}, {wolves}", STEADY | grass, share, ticks=12, rounds=3)
    compare_sizes(bench, "`paper` as it is, for 300 ticks", {}, 0, ticks=300, rounds=1)
    paper, meadow = (bytes_a_sheep(preset, SMALL if bench.quick else LARGE) for preset in ("paper", "meadow"))
    print(
        f"\nThe large world allocates {paper:,.0f} bytes a sheep, or {meadow:,.0f} under `meadow`, with its ground and "
        "room to grow by half.",
        flush=True,
    )
