"""The report of the adaptation method: the claims, and the flocks over time."""

import warnings

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sim.base import tables
from sim.lab.adaptation_claims import CLAIMS, CLEAR, Conditions, Trials
from sim.lab.page import Chart, Grid, Section, line_style, plus_minus, short
from sim.lab.recorder import SERIES
from sim.lab.results import Results
from sim.lab.statistics import standard_error
from sim.model.terms import TRAITS

# What each panel shows, and for which conditions if the plan has them all.
PANELS = (
    ("catches", "Catches a minute in the catch test", ("chaser", "cull", "random mates", "no learning")),
    ("wariness", "Inborn wariness", ("chaser", "cull", "random mates", "shepherd")),
    ("wool", "Wool, from dark to light", ("cull", "light-eater", "dark-eater")),
    ("legs", "Legs", ("chaser", "cull", "stalker")),
    ("ears", "Ears", ("chaser", "cull", "stalker")),
)
MOST_LINES = 7


def sections(results: Results) -> list[Section]:
    series, found = results.table(SERIES), []
    for number, (group, members) in enumerate(results.plan.groups().items(), 1):
        conditions = {
            member.label: Trials(results.of(member.name), tables.where(series, series["condition"] == member.name))
            for member in members
            if tables.length(results.of(member.name))
        }
        if conditions:
            caption = "Means over the living flocks, with bands of two standard errors."
            parts = [*_claims(conditions), Chart(f"adaptation-{number}", caption, _figure(conditions))]
            found.append(Section(f"Adaptation: {group}" if group else "Adaptation", [*parts, *_endings(conditions)]))
    return found or [Section("Adaptation", ["No trial has finished."])]


def _claims(conditions: Conditions) -> list[str | Grid]:
    rows = []
    for claim, target, find in CLAIMS:
        try:
            with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # One trial has no spread.
                figure, met = find(conditions)
        except KeyError:  # The plan lacks a condition that this claim needs.
            continue
        rows.append([claim, target, figure, "met" if met else "missed"])
    note = f"± is a standard error, and SD is between seeds. Fewer and below mean by {CLEAR} standard errors."
    return [Grid(["Claim", "Target", "Measured", ""], rows, labels=4), note]


def _endings(conditions: Conditions) -> list[str | Grid]:
    columns = ("catches", *TRAITS)
    rows = [
        [name, f"{trials.endings['eaten'].mean():.0f}"]
        + [plus_minus(trials.last(column).mean(), standard_error(trials.last(column)), 2) for column in columns]
        for name, trials in conditions.items()
    ]
    return ["Each condition's living flocks at the end:", Grid(["Condition", "eaten", *columns], rows)]


def _figure(conditions: Conditions) -> Figure:
    figure = Figure(figsize=(10, 7), layout="constrained")
    panels = figure.subplot_mosaic("000111;223344")
    for place, (column, title, wanted) in enumerate(PANELS):
        axes = panels[str(place)]
        for name in wanted if conditions.keys() >= set(wanted) else [*conditions][:MOST_LINES]:
            _draw(axes, conditions[name], column, name, [*conditions].index(name))
        axes.set(title=title, xlabel="Minutes of hunting", ylim=(0, None if column == "catches" else 1))
        axes.legend(fontsize="small", ncols=4, loc="upper center", bbox_to_anchor=(0.5, -0.2), columnspacing=1)
    return figure


def _draw(axes: Axes, trials: Trials, column: str, name: str, style: int) -> None:
    minutes = trials.minutes()
    samples = [trials.at(column, minute) for minute in minutes]
    means, margins = np.array([[values.mean(), 2 * standard_error(values)] for values in samples]).T
    axes.plot(minutes, means, label=short(name), **line_style(style))
    axes.fill_between(minutes, means - margins, means + margins, color=line_style(style)["color"], alpha=0.15, lw=0)
