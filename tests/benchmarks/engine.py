"""The engine beside Mesa's wolf-sheep example, and its cost at scale.

    python -m tests.benchmarks.engine [mesa] [scale] [memory]

Needs the `bench` extra. Each round times both sides back to back, so that the ratio holds on a noisy machine.
"""

import json
import statistics
import subprocess
import sys
import time
import tracemalloc

import sim

ROUNDS = 7
SMALL = {"world.size": 61, "sheep.initial": 200}
LARGE = {"world.size": 1364, "sheep.initial": 100_000}
# Nobody is born or starves, so the flock keeps its size and density.
STEADY = {"mating.min_energy": 1000, "sheep.move_cost": 0, "sheep.failed_eating_cost": 0, "wolves.bite_damage": 0}
STEADY |= {"wolves.move_cost": 0, "wolves.bite_cost": 0}
GROUNDS = {
    "lush": {"grass.initial_share": 1, "grass.regrow_min": 1, "grass.regrow_max": 5},
    "grazed": {"grass.initial_share": 0.01},
    "bare": {"grass.initial_share": 0.0005, "grass.first_growth_max": 1_000_000},
}
WOLVES_PER_SHEEP = {"one wolf": 0, "1 wolf to 25": 0.04, "1 wolf to 4": 0.25}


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


def skittish_rate(seeds):
    """Sheep-steps a second of `skittish run`. The wolves' steps take time but are not counted."""
    command = [sys.executable, "-m", "sim", "run", "--preset", "paper", "--ticks", "25000", "--json", "--seed"]
    runs = [json.loads(subprocess.check_output([*command, str(seed)])) for seed in seeds]
    return sum(run["sheep_steps"] for run in runs) / sum(run["seconds"] for run in runs)


def beside_mesa():
    rates = []
    for first in range(1000, 1000 + 3 * ROUNDS, 3):
        seeds = range(first, first + 3)
        rates.append((mesa_rate(seeds), skittish_rate(seeds)))
    ratios = [ours / theirs for theirs, ours in rates]
    theirs, ours = map(statistics.median, zip(*rates, strict=True))
    print(f"Mesa {theirs:,.0f} animal-steps/s; Skittish {ours:,.0f} sheep-steps/s")
    print(f"Ratio: median {statistics.median(ratios):.0f}, from {min(ratios):.0f} to {max(ratios):.0f}")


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


def compare_sizes(name, settings, wolves_per_sheep, ticks, rounds):
    def cost(size, worlds):
        wolves = max(1, round(wolves_per_sheep * size["sheep.initial"]))
        return step_cost(size | settings | {"wolves.initial": wolves}, worlds, ticks)

    costs = [(cost(SMALL, 40), cost(LARGE, 1)) for _ in range(rounds)]
    small, large = sorted(costs, key=lambda pair: pair[1] / pair[0])[rounds // 2]
    print(f"| {name} | {small:.0f} | {large:.0f} | {large / small:.1f}× |", flush=True)


def at_scale():
    print("| World | 200 sheep, ns | 100,000 sheep, ns | Ratio |\n|---|---|---|---|")
    for ground, grass in GROUNDS.items():
        for wolves, share in WOLVES_PER_SHEEP.items():
            compare_sizes(f"{ground}, {wolves}", STEADY | grass, share, ticks=12, rounds=3)
    compare_sizes("`paper` as it is, 300 ticks", {}, 0, ticks=300, rounds=1)


def memory():
    for preset in ("paper", "meadow"):
        tracemalloc.start()
        world = sim.World(sim.preset(preset, LARGE), seed=1)
        world.run(1)
        print(f"{preset}: {tracemalloc.get_traced_memory()[0] / world.population:,.0f} bytes a sheep, ground included")
        tracemalloc.stop()


if __name__ == "__main__":
    sim.warm_up()
    parts = {"mesa": beside_mesa, "scale": at_scale, "memory": memory}
    for part in sys.argv[1:] or parts:
        parts[part]()
