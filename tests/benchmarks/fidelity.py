"""How like its teacher a shadow hunts: `python -m tests.benchmarks.fidelity`."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import sim
from sim.shadow.clumsy import Clumsy, night
from sim.shadow.learning import learn
from sim.shadow.lessons import learn_from
from tests.shadow.teachers import MOOR, STYLES, is_described_as, record, results

HELD_OUT = range(1000, 1030)
NIGHTS = range(3000, 3020)
MEADOW_TEACHERS = ("chaser", "stalker", "light-eater", "dark-eater", "shepherd")
CLUMSY_STYLE = sim.Hunter({"wool": 8}, charge_from=4)


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def compared(pair, **styles):
    return [" → ".join(format(games[name].mean(), style) for games in pair) for name, style in styles.items()]


def one_night_on_the_moor():
    heading("Style", "Described as its teacher is", "Kills a minute", "Time running")
    seconds = []
    for style in STYLES:
        taught, learned, right = [], [], 0
        for seed, held_out in zip(NIGHTS, HELD_OUT, strict=False):
            notes, started = night(sim.World(MOOR, seed, player=True), style, seed=seed), time.process_time()
            shadow = learn([notes])
            seconds.append(time.process_time() - started)
            right += is_described_as(shadow, style)
            taught.append(results(Clumsy(style, held_out), [held_out], 300, MOOR))
            learned.append(results(shadow, [held_out], 300, MOOR))
        pair = np.concatenate(taught), np.concatenate(learned)
        row(f"`{style}`", f"{right} of {len(NIGHTS)}", *compared(pair, kills=".1f", running=".0%"))
    print(f"\nLearning took {np.median(seconds):.2f} s of processor time as a rule, and {max(seconds):.2f} s at most.")


def one_game_on_the_meadow():
    heading("Teacher", "Appetite learned", "Kills a minute", "Time running", "Wool at the end")
    for name, teacher in [*((f"`{name}`", name) for name in MEADOW_TEACHERS), ("clumsy", Clumsy(CLUMSY_STYLE))]:
        with TemporaryDirectory() as folder:
            learned = learn_from([record(teacher, Path(folder) / "game.replay", seed=999)]).shadow
        pair = [results(hunter, HELD_OUT) for hunter in (teacher, learned)]
        appetite = ", ".join(f"{trait} {tiles:.0f}" for trait, tiles in learned.appetite.items()) or "none"
        row(name, appetite, *compared(pair, kills=".1f", running=".0%", wool=".2f"))


if __name__ == "__main__":
    one_night_on_the_moor()
    one_game_on_the_meadow()
