"""What watch mode's captions say, over many seeds: `python -m tests.benchmarks.captions [SEEDS]`.

The last pairing treats both sides alike and gives them different luck, so whatever is claimed there is false.
"""

import sys
from collections import Counter

import sim
from sim.study import contest
from sim.study.pairings import PAIRINGS, Pairing, Side

# A change too small to matter, which still sends the two worlds' random streams apart.
ALIKE = Pairing(
    "", (Side("", "chaser"), Side("", "chaser", {"player.run_speed": 1.0001 * sim.preset("meadow").player.run_speed}))
)


def captions_of(pairing, seed):
    """The caption at each reading of one contest."""
    config = sim.preset("meadow")
    match, captions = contest.Contest(pairing, config, seed), []
    while not match.over:
        match.advance(contest.TICKS_BETWEEN_READINGS * config.pace.substeps)
        captions.append(match.caption())
    return captions


def main(seeds=20):
    print("| Pairing | Ever names a difference | Does at the end | Named at the end |\n|---|---|---|---|")
    for name, pairing in (PAIRINGS | {"treated alike": ALIKE}).items():
        runs = [captions_of(pairing, seed) for seed in range(seeds)]
        ever = sum(any(caption.claims for caption in captions) for captions in runs)
        last = [captions[-1].claims for captions in runs]
        named = ", ".join(f"{claim} {count}" for claim, count in Counter(sum(last, ())).most_common())
        print(f"| {name} | {ever} of {seeds} | {sum(map(bool, last))} | {named} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
