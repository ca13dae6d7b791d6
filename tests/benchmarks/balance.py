"""How the scripted hunters fare in the campaign: `python -m tests.benchmarks.balance [FIRST_SEED] [SEEDS]`.

The difficulties were tuned on seeds from 1000. The default seeds, 0 to 49, are the ones to report.
"""

import sys
from dataclasses import replace
from statistics import fmean, median

from sim.campaign import rules
from sim.campaign.ending import CONTROL_FLOCKS, Verdict, catch_rates, control_world
from sim.campaign.hunt import take_census
from sim.campaign.nights import Campaign, Stage
from sim.campaign.scripted import play

LONGEST = 40  # dawns


def main(first_seed=0, seeds=50):
    print("| Difficulty | Hunter | Wins | Median dawns | Mean dawns | Flock died out |")
    print("|---|---|---|---|---|---|")
    for difficulty in rules.DIFFICULTIES:
        for hunter in (None, "chaser", "stalker", "shepherd"):
            hunts = [play(Campaign.begin(first_seed + n, difficulty), hunter, LONGEST) for n in range(seeds)]
            dawns = [hunt.dawns for hunt in hunts]
            wins, gone = sum(hunt.won for hunt in hunts), sum(h.progress.stage is Stage.FLOCK_GONE for h in hunts)
            row = (
                difficulty,
                hunter or "stands still",
                f"{wins} of {seeds}",
                f"{median(dawns):g}",
                f"{fmean(dawns):.1f}",
                gone,
            )
            print("|", " | ".join(map(str, row)), "|", flush=True)
    verdicts(first_seed, seeds)


def verdicts(first_seed, seeds):
    """How often the ending credits the chaser, and how often it credits a flock that no wolf hunted."""
    credited = miscredited = 0
    for seed in range(first_seed, first_seed + seeds):
        hunt = play(Campaign.begin(seed), "chaser")
        verdict, unhunted = Verdict.of(hunt), control_world(hunt, CONTROL_FLOCKS)
        catches = verdict.catches | {"yours": catch_rates(unhunted.config, [unhunted.flock()])}
        credited += verdict.sentence.startswith("You did this")
        miscredited += replace(verdict, yours=take_census(unhunted), catches=catches).sentence.startswith(
            "You did this"
        )
    print(f"\nOf {seeds} endings on normal, {credited} credit the chaser and {miscredited} an unhunted flock.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
