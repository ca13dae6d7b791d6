"""How each round of watch mode comes out, over twenty runs: `python -m tests.benchmarks.captions [SEED]`.

They are the runs of its dot plot. The last column draws from them with replacement, as if for a round's reruns.
"""

import sys

import numpy as np

import sim
from sim.study import captions
from sim.study.contest import LOOKS_AT_THE_END, Repeats
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS

DRAWS = 200


def row_of(name, seed):
    comparison = ROUNDS[name].comparison(Setup(sim.preset("moor")))
    repeats = Repeats(comparison, seed)
    while not repeats.over:
        repeats.advance(repeats.pair.end)
    finals, measure, dice = np.array(repeats.finals), comparison.tested[0], np.random.default_rng(seed)
    sides = [
        f"{measure.show(np.nanmean(side))} ± {measure.show(np.nanstd(side, ddof=1))}" for side in finals[:, :, 0].T
    ]
    agreeing = answered = ""
    if comparison.expected:
        gaps = np.sign(finals[:, 0, 0] - finals[:, 1, 0])
        agreeing = f"{(gaps == comparison.expected[measure.name]).sum()} of {len(finals)}"
        draws = (dice.choice(finals, comparison.reruns) for _ in range(DRAWS))
        found = (captions.findings(comparison.tested, draw, LOOKS_AT_THE_END) for draw in draws)
        answered = f"{np.mean([signs.items() >= comparison.expected.items() for signs in found]):.0%}"
    return f"| `{name}` | {measure.noun.capitalize()} | {' | '.join(sides)} | {agreeing} | {answered} |"


def main(seed=1):
    print("| Round | Measure | Left | Right | Runs that go that way | Answer given |\n|---|---|---|---|---|---|")
    for name in ROUNDS:
        print(row_of(name, seed), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
