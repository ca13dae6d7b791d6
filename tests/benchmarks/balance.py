"""How the scripted hunters fare in the campaign: `python -m tests.benchmarks.balance [FIRST_SEED] [SEEDS]`.

The difficulties were tuned on seeds from 1000. The default seeds, 0 to 49, are the ones to report.
"""

import sys
from statistics import fmean, stdev

from sim.campaign import rules
from sim.campaign.ending import Verdict
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage
from sim.campaign.scripted import play

LONGEST = 40  # dawns of endless play, which is measured on normal only


def wins(difficulty, hunter, seeds):
    endless = difficulty == "normal"
    hunts = [play(Campaign.begin(seed, difficulty), hunter, LONGEST if endless else rules.NIGHTS) for seed in seeds]
    dawns, gone = [hunt.dawns for hunt in hunts], sum(hunt.progress.stage is Stage.FLOCK_GONE for hunt in hunts)
    lasted = f"{fmean(dawns):.1f} ± {stdev(dawns) / len(dawns) ** 0.5:.1f}" if endless else ""
    print(f"| {difficulty} | {hunter or 'none'} | {sum(hunt.won for hunt in hunts)} | {lasted} | {gone} |", flush=True)
    return hunts


def in_the_players_place(verdict, number):
    """The verdict on one control flock, against the others."""
    flocks, catches = list(verdict.controls), list(verdict.catches["controls"])
    flock, caught = flocks.pop(number), catches.pop(number)
    return Verdict(verdict.founders, flock, flocks, {"yours": [caught], "controls": catches})


def verdicts(hunts):
    """How often the ending credits the hunter, and how often it would credit a flock that no wolf hunted."""
    hunted = [Verdict.of(hunt) for hunt in hunts]
    unhunted = [in_the_players_place(one, number) for one in hunted for number in range(len(one.controls))]
    for group, who in ((hunted, "the chaser"), (unhunted, "an unhunted flock")):
        credited = sum(verdict.sentence.startswith("You did this") for verdict in group)
        print(f"On normal, {credited} of {len(group):,} endings credit {who}.")


def main(first_seed=0, count=50):
    print(f"| Difficulty | Hunter | Wins of {count} | Dawns in endless play | Flock died out |\n|---|---|---|---|---|")
    seeds, hunters = range(first_seed, first_seed + count), (None, "chaser", "stalker", "shepherd")
    for difficulty in rules.DIFFICULTIES:
        hunts = {hunter: wins(difficulty, hunter, seeds) for hunter in hunters}
        if difficulty == "normal":
            chased = hunts["chaser"]
    verdicts(chased)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
