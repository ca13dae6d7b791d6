"""How the scripted hunters fare in the campaign: `python -m tests.benchmarks.balance [FIRST_SEED] [SEEDS]`.

The difficulties were tuned on seeds from 1000. The default seeds, 0 to 49, are the ones to report.
"""

import sys
from statistics import fmean, median

from sim.campaign import rules
from sim.campaign.nights import Campaign, Stage
from sim.campaign.scripted import play

LONGEST = 40  # dawns


def main(first_seed=0, seeds=50):
    print("| Difficulty | Hunter | Wins | Median dawns | Mean dawns | Ate the last sheep or outlived it |")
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


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
