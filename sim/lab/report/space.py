"""The report's account of a space of settings: which of them matter, response curves, and heat maps."""

import math
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter
from scipy import stats

from sim.lab import confirmation
from sim.lab.measures import SURVIVAL
from sim.lab.plan import Condition, Plan
from sim.lab.report import best_points
from sim.lab.report.layout import MOST_LINES
from sim.lab.report.page import (
    MISSING,
    Chart,
    Grid,
    Section,
    add_legend,
    figure_of,
    line_style,
    new_panels,
    short,
)
from sim.lab.results import Results
from sim.lab.sensitivity import effects
from sim.lab.statistics import Numbers, margin, present
from sim.study.chance import Summary, significant

MOST_OUTCOMES = 4
MOST_FACTORS_DRAWN = 18
MOST_MAPS = 6
MOST_LEVELS = 16  # A setting with more values than this is cut into bins.


@dataclass(frozen=True)
class Surface:
    """One outcome over points that differ only in their factors."""

    name: str
    factors: dict[str, Numbers]  # Each one's value at each point.
    trials: Numbers  # A row for each point.

    @property
    def means(self) -> Numbers:
        return _mean(self.trials, axis=1)


def factors_of(plan: Plan) -> list[str]:
    """The numbers that are sampled or varied, or that take three values or more."""
    if plan.sample:
        return list(plan.sample.ranges)
    rows = list(plan.differences.values())
    numbers = [key for key in rows[0] if all(type(row[key]) in (int, float) for row in rows)]
    swept = [key for key in numbers if key in plan.conditions[0].varied]
    levels = {key: len({row[key] for row in rows}) for key in swept or numbers}
    factors = [key for key, count in levels.items() if count > (1 if swept else 2)]
    return factors if len(factors) > 1 or any(levels[key] > 2 for key in factors) else []


def surfaces_of(results: Results, factors: Sequence[str], outcome: str) -> list[Surface]:
    plan, lines = results.plan, defaultdict(list)
    for condition in plan.conditions:
        rest = tuple(value for key, value in plan.differences[condition.name].items() if key not in factors)
        lines[condition.arm if plan.sample else (condition.group, rest)].append(condition)
    return [
        Surface(
            _shared_name(line),
            {key: np.array([plan.differences[each.name][key] for each in line], float) for key in factors},
            np.array([results.values(each, outcome) for each in line]),
        )
        for line in lines.values()
        if len(line) > 1
    ]


def sections(results: Results, outcomes: Sequence[str]) -> list[Section]:
    plan, factors = results.plan, factors_of(results.plan)
    found = best_points.sections(results, outcomes or [SURVIVAL]) if plan.sample else []
    for number, outcome in enumerate((outcomes or [SURVIVAL])[:MOST_OUTCOMES] if factors else [], 1):
        surfaces = [each for each in surfaces_of(results, factors, outcome) if np.isfinite(each.means).any()]
        if not surfaces:
            continue
        cut = [f"Only the first {MOST_LINES} conditions are shown."] * (len(surfaces) > MOST_LINES)
        surfaces = surfaces[:MOST_LINES]
        ranked, table = _importance(plan, [*surfaces, *_contrasts(plan, surfaces)], factors)
        parts: list[str | Grid | Chart] = [*table, *cut, _curves(number, plan, outcome, surfaces, ranked)]
        if len(factors) > 1:
            parts.append(_heat_maps(number, plan, outcome, surfaces[:MOST_MAPS], ranked[:2]))
        if outcome == SURVIVAL and (results.trials["censored"] == 1).any():
            parts.append(f"A flock that was alive at the cap counts as {plan.max_ticks:,} ticks.")
        found.append(Section(f"How {outcome} depends on the settings", parts))
    return found


def _shared_name(conditions: Sequence[Condition]) -> str:
    parts = [
        part for part in conditions[0].label.split(", ") if all(part in each.label.split(", ") for each in conditions)
    ]
    return ": ".join(filter(None, [conditions[0].group, ", ".join(parts)])) or "all"


def _mean(values: Numbers, axis: int) -> Numbers:
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # Of nothing, it is NaN.
        return np.asarray(np.nanmean(np.where(np.isfinite(values), values, np.nan), axis=axis))


def _bins(settings: Numbers, count: int) -> np.ndarray:
    """A bin for each value if there are few, or else `count` bins of equally many points."""
    levels, places = np.unique(settings, return_inverse=True)
    if (len(levels) <= MOST_LEVELS and 2 * len(levels) <= len(settings)) or len(levels) <= max(count, 4):
        return places
    return np.asarray((stats.rankdata(settings) - 1) * max(count, 2) // len(settings), int)


def _contrasts(plan: Plan, surfaces: Sequence[Surface]) -> list[Surface]:
    """In a sample, each condition against the first, point by point."""
    first, found = surfaces[0], []
    for surface in surfaces[1:] if plan.sample else []:
        values, sign = confirmation.contrast(surface.means, first.means)
        values = np.log(values) if sign == "÷" else values
        found.append(Surface(f"{surface.name} {sign} {first.name}", first.factors, values[:, None]))
    return found


def _importance(plan: Plan, surfaces: Sequence[Surface], factors: Sequence[str]) -> tuple[list[str], list[str | Grid]]:
    """Return the factors from the most important down, and a table of them."""
    fits = [effects(each.factors, each.means) for each in surfaces]
    found = {key: [fit[key] for fit in fits] for key in factors}
    ranked = sorted(factors, key=lambda key: -np.nan_to_num([share for share, _, _ in found[key]]).sum())
    if len(factors) == 1 and not plan.sample:
        return ranked, []
    looks = len(factors) * len(surfaces)

    def cell(share: float, p: float, correlation: float) -> str:
        if math.isnan(share):
            return MISSING
        return (
            f"{share:.0%}"
            + f" ({figure_of(correlation, 2)})" * (share >= 0.005)
            + " *" * (bool(plan.sample) and significant(p, looks=looks))
        )

    rows = [[key, *(cell(*each) for each in found[key])] for key in ranked]
    note = (
        "Each setting's share of the variance between points that it explains by itself, and in brackets its rank "
        "correlation with the outcome. The rest is noise, and the effects of settings together."
    ) + f" A star marks a share beyond chance, allowing for the {looks} in the table." * bool(plan.sample)
    return ranked, [Grid(["Setting", *(each.name for each in surfaces)], rows), note]


def _is_log(plan: Plan, key: str, values: Numbers) -> bool:
    return plan.sample.ranges[key].log if plan.sample else bool(0 < 100 * values.min() <= values.max())


def _curves(number: int, plan: Plan, outcome: str, surfaces: Sequence[Surface], factors: Sequence[str]) -> Chart:
    factors = factors[:MOST_FACTORS_DRAWN]
    figure, panels = new_panels(len(factors), height=2.2 if len(factors) > 3 else 2.8, sharey=True)
    scattered = False
    for axes, key in zip(panels, factors, strict=True):
        for style, surface in enumerate(surfaces):
            scattered |= _draw_curve(axes, surface, key, style, scattered=bool(plan.sample))
        axes.set_xlabel(key)
        if _is_log(plan, key, settings := surfaces[0].factors[key]):
            axes.set_xscale("log")
            if settings.max() < 30 * settings.min():
                axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
    figure.supylabel(short(outcome), fontsize="medium")
    add_legend(figure, [surface.name for surface in surfaces])
    caption = f"Mean {outcome} against each setting{', averaged over the others' * (len(factors) > 1)}, with 95% bands."
    return Chart(
        f"response-{number}", caption + " Dots are points, and lines join the means of bins." * scattered, figure
    )


def _draw_curve(axes: Axes, surface: Surface, key: str, style: int, *, scattered: bool) -> bool:
    """A grid's doubt is between its trials, and that of scattered points is between the points. Return which it is."""
    settings, colour = surface.factors[key], line_style(style)["color"]
    scattered |= len(np.unique(settings)) > MOST_LEVELS and len(surface.factors) > 1
    bins = (
        _bins(settings, round(math.sqrt(len(settings) / 3)))
        if scattered
        else np.unique(settings, return_inverse=True)[1]
    )
    rows = []
    for inside in (bins == each for each in np.unique(bins)):
        summary = Summary.of(present(surface.means[inside] if scattered else _mean(surface.trials[inside], axis=0)))
        rows.append((np.median(settings[inside]), summary.mean, margin(summary.error, summary.size - 1)))
    places, means, reach = np.array(rows).T
    if scattered:
        axes.plot(settings, surface.means, ".", color=colour, alpha=0.25, markersize=4, markeredgewidth=0)
    axes.plot(places, means, marker="" if scattered else "o", markersize=4, **line_style(style))
    axes.fill_between(places, means - reach, means + reach, color=colour, alpha=0.15, lw=0)
    return scattered


def _heat_maps(number: int, plan: Plan, outcome: str, surfaces: Sequence[Surface], keys: Sequence[str]) -> Chart:
    figure, panels = new_panels(len(surfaces), height=3)
    maps = [_cells(surface, keys) for surface in surfaces]
    low, high = (extreme([extreme(present(cells)) for cells, _ in maps]) for extreme in (min, max))
    for axes, surface, (cells, labels) in zip(panels, surfaces, maps, strict=True):
        mesh = axes.pcolormesh(cells.T, vmin=low, vmax=high, cmap="viridis")
        for axis, key, texts in zip((axes.xaxis, axes.yaxis), keys, labels, strict=True):
            axis.set_ticks(np.arange(len(texts)) + 0.5, texts, fontsize="small")
            axis.set_label_text(key)
        axes.tick_params(axis="x", labelrotation=90 * (len(labels[0]) * len(surfaces) > 10))
        axes.set_title(short(surface.name) * (len(surfaces) > 1), fontsize="medium")
    figure.colorbar(mesh, ax=panels, label=short(outcome))
    which = "the two settings that matter most" if len(surfaces[0].factors) > 2 else "both settings"
    caption = f"Mean {outcome} over {which}."
    return Chart(f"heat-map-{number}", caption + " A cell is marked with its bin's median." * bool(plan.sample), figure)


def _cells(surface: Surface, keys: Sequence[str]) -> tuple[Numbers, list[list[str]]]:
    """The mean in each cell of two settings, and what to call each bin."""
    settings, means = [surface.factors[key] for key in keys], surface.means
    across, down = bins = [_bins(each, round(math.sqrt(len(means) / 4))) for each in settings]
    cells = [
        [Summary.of(present(means[(across == x) & (down == y)])).mean for y in np.unique(down)]
        for x in np.unique(across)
    ]
    labels = [
        [
            np.format_float_positional(np.median(each[places == place]), 3, fractional=False, trim="-")
            for place in np.unique(places)
        ]
        for each, places in zip(settings, bins, strict=True)
    ]
    return np.array(cells), labels
