"""The figures in the lesson and in the worksheet's key.

Each table of them follows a comment in its page. `python -m tests.study.lesson_figures` writes them afresh.
"""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import sim
from sim.base.outputs import Output
from sim.base.tables import write_csv
from sim.lab import pool
from sim.study.comparison import Pair
from sim.study.contest import Contest
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS
from tests.processes import ROOT

PUPILS = range(1, 13)


def comparison(name):
    return ROUNDS[name].comparison(Setup(sim.preset("moor")))


@cache
def played(name, seed):
    """The two flocks on screen, at the end of a round."""
    pair = Pair(comparison(name), seed)
    pair.advance_to(pair.end)
    return pair


def on_the_charts(pair, side, reading=-1):
    shown = pair.comparison.charted or pair.comparison.tested[:1]
    values = dict(zip(pair.comparison.measures, pair.reading(reading)[side], strict=True))
    return ", ".join(f"{measure.noun} {measure.show(values[measure])}" for measure in shown)


def lesson():
    """`skittish watch --seed 1` gives each round the next seed."""
    pairs = {name: played(name, seed) for seed, name in enumerate(ROUNDS, 1) if ROUNDS[name].answer}
    rows = [
        f"| {seed} `{name}` | {on_the_charts(pair, 0)} | {on_the_charts(pair, 1)} |"
        for seed, (name, pair) in enumerate(pairs.items(), 1)
    ]
    return ["| Round | Left | Right |", "|---|---|---|", *rows]


def selection():
    rows = []
    for name, seed in (("wool", 1), ("variation", 4), ("inheritance", 5)):
        pair = played(name, seed)
        for side, world in enumerate(pair.worlds):
            first, last = (f"{wool.mean():.0%}" for wool in (world.founders["wool"], world.sheep["wool"]))
            rows.append(f"| `{name}` | {pair.comparison.sides[side]} | {first} | {last} | {world.deaths['eaten']:,} |")
    return ["| Round | Flock | Wool at the start | At the end | Eaten |", "|---|---|---|---|---|", *rows]


@cache
def pooled_class():
    """The runs of each condition, from files as the pupils would hand them in."""
    with TemporaryDirectory() as folder:
        for seed in PUPILS:
            contest = Contest(comparison("drift"), seed)
            contest.shown.advance_to(contest.shown.end)
            write_csv(Output(Path(folder) / f"{seed}.csv", "history"), contest.table())
        return pool.gather([Path(folder)]).rounds["drift"]


def drift():
    rows = []
    for condition, runs in pooled_class().items():
        changes = np.array([run.history["wool"][-1] - run.history["wool"][0] for run in runs])
        lighter, darker, shift = (changes > 0).sum(), (changes < 0).sum(), pool.finals(runs, "wool shift").mean()
        rows.append(f"| {condition} | {lighter} | {darker} | {shift:.2f} |")
    return ["| Flock | Got lighter | Got darker | Mean `wool shift` |", "|---|---|---|---|", *rows]


TABLES = {"teaching.md": [lesson], "worksheet.md": [selection, drift]}


def with_figures(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for table in TABLES[page]:
        mark = f"<!-- figures: {table.__name__} -->\n\n"
        assert mark in text
        text = re.sub(rf"{mark}(\|.*\n)*", mark + "".join(f"{row}\n" for row in table()), text)
    return text


if __name__ == "__main__":
    for name in TABLES:
        (ROOT / "docs" / name).write_text(with_figures(name), encoding="utf-8")
