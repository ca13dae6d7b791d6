"""What the meadow's fall in catches rests on: `python -m tests.benchmarks.meadow [SEEDS]`.

Every flock is hunted by `chaser` for six minutes.
"""

import sys
from functools import cache

import numpy as np

import sim

TICKS, FIRST_SEED = 1800, 5000
MEADOW = sim.preset("meadow")
# The settings under which a flock is hunted, and the hunter of its catch test.
CASES = {
    "Nothing": ({}, "chaser"),
    "Kills are seen within 11 tiles": ({"senses.witness_range": 11}, "chaser"),
    "Within 6 tiles": ({"senses.witness_range": 6}, "chaser"),
    "Within 4 tiles": ({"senses.witness_range": 4}, "chaser"),
    "Mates are random": ({"mating.merge": "random"}, "chaser"),
    "Tastes do not mutate": ({"genes.preference_mutation": 0}, "chaser"),
    "`stalker` runs the catch test": ({}, "stalker"),
}


@cache
def founders_catches(seed, tester):
    """No case changes the founders, or a setting that the catch test uses."""
    return sim.catch_test(MEADOW, sim.World(MEADOW, seed).founders, tester, seed=seed)


def mean_taste(flock):
    return flock.genomes[:, [gene.startswith("taste for ") for gene in flock.genes]].mean()


def trial(settings, tester, seed):
    world = sim.World(sim.preset("meadow", settings), seed, player=True)
    world.run(TICKS, "chaser")
    return {
        "before": founders_catches(seed, tester),
        "after": sim.catch_test(MEADOW, world.flock(), tester, seed=seed),
        "eaten": world.deaths["eaten"],
        "deaths": sum(world.deaths.values()),
        "taste before": mean_taste(world.founders),
        "taste after": mean_taste(world.flock()),
    }


def row(name, trials):
    before, after = (np.array([trial[when] for trial in trials]) for when in ("before", "after"))
    mean = {key: np.mean([trial[key] for trial in trials]) for key in trials[0]}
    left = after.sum() / before.sum()
    error = (after - left * before).std(ddof=1) / before.mean() / len(trials) ** 0.5
    return (
        f"| {name} | {mean['before']:.1f} → {mean['after']:.1f} | {100 * (1 - left):.0f} ± {100 * error:.0f}% "
        f"| {mean['eaten'] / mean['deaths']:.0%} | {mean['taste before']:.2f} → {mean['taste after']:.2f} |"
    )


def main(seeds=40):
    print("| What differs | Catches a minute | Fall | Deaths by the wolf | Mean taste gene |\n|---|---|---|---|---|")
    for name, (settings, tester) in CASES.items():
        print(row(name, [trial(settings, tester, FIRST_SEED + index) for index in range(seeds)]), flush=True)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main(*map(int, sys.argv[1:]))
