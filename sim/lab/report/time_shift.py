"""The report's account of the `time-shift` record: who gained on whom."""

from collections.abc import Callable, Mapping

import numpy as np

from sim.lab import time_shift
from sim.lab.recorder import TIME_SHIFT
from sim.lab.report.layout import MOST_LINES
from sim.lab.report.page import Chart, Grid, Section, figure_of, new_panels, plus_minus, short
from sim.lab.results import Results
from sim.lab.statistics import Numbers
from sim.study.chance import Gap

# Each turns catches by [trial, sheep's time, wolves' time] into a figure for each trial.
EFFECTS: dict[str, Callable[[Numbers], Numbers]] = {
    "Last sheep less first": lambda catches: (catches[:, -1] - catches[:, 0]).mean(axis=1),
    "Last wolves less first": lambda catches: (catches[:, :, -1] - catches[:, :, 0]).mean(axis=1),
    "Own time less any time": lambda catches: catches.diagonal(0, 1, 2).mean(axis=1) - catches.mean(axis=(1, 2)),
}


def sections(results: Results) -> list[Section]:
    if TIME_SHIFT not in results.plan.records:
        return []
    times, found = time_shift.times(results.plan.max_ticks), {}
    for condition in results.plan.conditions:
        tables = [table["catches"] for _, _, table in results.records(TIME_SHIFT, condition.name)]
        if whole := [catches.reshape(len(times), -1) for catches in tables if len(catches) == len(times) ** 2]:
            found[condition.name] = np.array(whole)
    title, looks = "Wolves of each time against sheep of each time", len(found) * len(EFFECTS)
    if not found:
        return [Section(title, ["No flock lasted to the end."])]
    rows = []
    for name, catches in found.items():
        gaps = [Gap.paired(effect(catches).round(9), 0) for effect in EFFECTS.values()]  # Rounding error is no effect.
        cells = [plus_minus(gap.size, gap.error, 1) + " *" * gap.beyond_chance(looks=looks) for gap in gaps]
        rows.append([name, f"{len(catches):,}", *cells])
    note = (
        "Differences in catches a minute, ± a standard error, over the flocks that lasted. A star marks one beyond "
        "chance. The first is below 0 if the sheep got better, and the second above 0 if the wolves did. The third is "
        "below 0 if sheep do best against the wolves of their own time, and above 0 if it is the other way round."
    )
    return [Section(title, [Grid(["Condition", "Trials", *EFFECTS], rows), note, _chart(found, times)])]


def _chart(found: Mapping[str, Numbers], times: list[int]) -> Chart:
    means = {name: catches.mean(axis=0) for name, catches in list(found.items())[:MOST_LINES]}
    figure, panels = new_panels(len(means), across=2, height=3.4)
    low, high = np.min([*means.values()]), np.max([*means.values()])
    for axes, (name, cells) in zip(panels, means.items(), strict=True):
        axes.pcolormesh(cells.T, vmin=low, vmax=high, cmap="viridis")
        for (sheep, wolves), value in np.ndenumerate(cells):
            colour = "black" if value > (low + high) / 2 else "white"
            axes.text(sheep + 0.5, wolves + 0.5, figure_of(value, 1), ha="center", va="center", color=colour)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks(np.arange(len(times)) + 0.5, [f"{tick:,}" for tick in times], fontsize="small")
        axes.set(xlabel="Sheep of tick", ylabel="Wolves of tick", title=short(name))
    return Chart("time-shift", "Mean catches a minute by one wolf, in the catch test.", figure)
