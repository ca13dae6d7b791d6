"""What watch mode's captions say, over many seeds: `python -m tests.benchmarks.captions [SEEDS]`.

The last pairing treats both sides alike and gives them different luck, so whatever is claimed there is false.
"""

import sys
from collections import Counter
from statistics import median

import sim
from game.scenes.watching.watch import OPENING_SECONDS, SPEED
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


def seconds_on_screen(readings):
    """At watch mode's own pace."""
    ticks_in_a_second = sim.preset("meadow").pace.ticks_per_second
    played = readings * contest.TICKS_BETWEEN_READINGS / ticks_in_a_second
    return OPENING_SECONDS + (played - OPENING_SECONDS) / SPEED


def main(seeds=20):
    print("| Pairing | Names a difference | Seconds until then (median, latest) | Still at the end | What |")
    print("|---|---|---|---|---|")
    for name, pairing in (PAIRINGS | {"treated alike": ALIKE}).items():
        runs = [[caption.claims for caption in captions_of(pairing, seed)] for seed in range(seeds)]
        firsts = [seconds_on_screen(1 + list(map(bool, run)).index(True)) for run in runs if any(run)]
        first = f"{median(firsts):.0f}, {max(firsts):.0f}" if firsts else ""
        last = [run[-1] for run in runs]
        named = ", ".join(f"{claim} {count}" for claim, count in Counter(sum(last, ())).most_common())
        print(f"| {name} | {len(firsts)} of {seeds} | {first} | {sum(map(bool, last))} | {named} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
