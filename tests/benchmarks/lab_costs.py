"""What each kind of measuring adds to a trial's processor time."""

import time

import numpy as np

import sim
from sim import lab
from sim.lab.trial import run_trial

TRIALS, REPEATS = 3, 5
WORLDS = {"paper": "none", "meadow": "chaser", "moor": "chaser"}
EXTRAS = {
    "Nothing": {},
    "Two traits as outcomes, and a change every 600 ticks": {
        "outcomes": ["final.wariness", "wariness@600"],
        "schedule": [{"every": 600, "set": {"hunter.cull_rate": 1}}],
    },
    "`genetics` every 20 ticks": {"records": ["genetics"]},
    "`series` every 20 ticks": {"records": ["series"]},
    "`series` every 300 ticks": {"records": ["series"], "record_every": 300},
}


def seconds(plan, number):
    started = time.process_time()
    run_trial(plan.trial(plan.conditions[0], number))
    return time.process_time() - started


def costs(preset):
    """The repeats take turns, and the quickest of each counts, so that other work on the machine matters less."""
    plans = [
        lab.read_plan({"preset": preset, "hunter": WORLDS[preset], "max_ticks": 1500} | extra)
        for extra in EXTRAS.values()
    ]
    times = [[[seconds(plan, number) for plan in plans] for number in range(TRIALS)] for _ in range(REPEATS)]
    bare, *others = np.min(times, axis=0).mean(axis=0)
    return [f"{1000 * bare:.0f} ms", *(f"{other / bare - 1:+.0%}" for other in others)]


if __name__ == "__main__":
    sim.warm_up()
    print(f"| With | {' | '.join(f'`{preset}`' for preset in WORLDS)} |\n|---|---|---|---|")
    for row in zip(EXTRAS, *map(costs, WORLDS), strict=True):
        print(f"| {' | '.join(row)} |")
