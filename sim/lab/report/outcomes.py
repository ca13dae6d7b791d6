"""The report's account of any outcome other than survival."""

import math
import warnings
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import stats

from sim.lab.measures import COUNTS, SURVIVAL
from sim.lab.plan import Condition
from sim.lab.report.layout import MAX_ROWS_DRAWN, MOST_CHARTS, compared_pairs, rows_height
from sim.lab.report.page import (
    COLOURS,
    Chart,
    Grid,
    Section,
    digits_for,
    figure_of,
    interval,
    new_axes,
    p_value,
    plus_minus,
    short,
)
from sim.lab.results import Results
from sim.lab.statistics import Numbers, gap_between, hedges_g, margin, present
from sim.study.chance import FALSE_ALARMS, Summary

VERDICTS = {1: "higher", -1: "lower", 0: "unclear"}
MOST_CHOSEN = 4
MOST_DOTS = 200


@dataclass(frozen=True)
class Chosen:
    """The outcomes that a report is about, the chief first."""

    names: list[str]
    looked_at: int  # How many others than survival they were picked from.

    @property
    def survival_leads(self) -> bool:
        return self.names[:1] in ([], [SURVIVAL])


def chosen(results: Results) -> Chosen:
    """Those that the plan names; or survival, if half the flocks of any condition died; or what differs most."""
    plan = results.plan
    if named := [measure.name for measure in plan.outcomes]:
        return Chosen(named, len(set(named) - {SURVIVAL}))
    alive: dict[str, list[float]] = defaultdict(list)
    for each in plan.conditions:
        alive[each.arm] += present(results.values(each, "censored")).tolist()
    if (plan.sample and plan.sample.confirm) or any(Summary.of(each).mean <= 0.5 for each in alive.values()):
        return Chosen([SURVIVAL], 0)
    samples = {name: [present(results.values(each, name)) for each in plan.conditions] for name in COUNTS}
    varying = [name for name, each in samples.items() if np.ptp(np.concatenate(each))]
    return Chosen(sorted(varying, key=lambda name: -_separation(samples[name]))[:MOST_CHOSEN], len(varying))


def _separation(samples: list[Numbers]) -> float:
    """The F statistic, or 0 where there is none."""
    samples = [sample for sample in samples if len(sample)]
    with warnings.catch_warnings(action="ignore"):
        return float(np.nan_to_num(stats.f_oneway(*samples).statistic)) if len(samples) > 1 else 0


def sections(results: Results, outcomes: Chosen) -> list[Section]:
    plan, names = results.plan, [name for name in outcomes.names if name != SURVIVAL]
    if not names:
        return []
    samples = {name: {each.name: results.values(each, name) for each in plan.conditions} for name in names}
    digits = {name: digits_for(Summary.of(present(each)).mean for each in samples[name].values()) for name in names}
    rows, blanks = [], set()
    for condition in plan.conditions:
        summaries = {name: Summary.of(present(samples[name][condition.name])) for name in names}
        trials = len(results.of(condition)["trial"])
        blanks |= {name for name, summary in summaries.items() if summary.size < trials}
        cells = [
            plus_minus(each.mean, each.error, digits[name]) + f" ({each.size:,})" * (0 < each.size < trials)
            for name, each in summaries.items()
        ]
        rows.append([condition.name, f"{trials:,}", *cells])
    note = "Means ± standard errors."
    if not plan.outcomes:
        note += " The plan names no outcome and most flocks lasted, so these are the columns that differ most."
    if blanks:
        note += (
            " Some trials have no value, as when their flock had died out. A figure is then of the others, whose "
            "number is in brackets, and may be biased."
        )
    drawn = plan.conditions[:MAX_ROWS_DRAWN]
    charts = [
        _chart(number, name, drawn, samples[name])
        for number, name in enumerate(names[:MOST_CHARTS], 1)
        if np.isfinite([*samples[name].values()]).any()
    ]
    cut = [f"The figures show the first {MAX_ROWS_DRAWN} conditions."] * (len(drawn) < len(plan.conditions))
    summary = Section("Outcomes", [Grid(["Condition", "Trials", *names], rows), note, *cut, *charts])
    return [summary, *_comparisons(results, samples, digits, outcomes.looked_at)]


def _comparisons(
    results: Results, samples: dict[str, dict[str, Numbers]], digits: dict[str, int], looked_at: int
) -> list[Section]:
    pairs, paired, rows = compared_pairs(results.plan), results.plan.paired, []
    looks = len(pairs) * looked_at
    for name, values in samples.items():
        for one, other in pairs:
            gap = gap_between(values[one.name], values[other.name], paired=paired)
            reach, places = margin(gap.error, gap.freedom), digits[name]
            figures = [figure_of(gap.size, places), interval(gap.size - reach, gap.size + reach, places)]
            figures += [figure_of(hedges_g(values[one.name], values[other.name]), 2), p_value(gap.p, looks)]
            rows.append([name, one.name, other.label, VERDICTS[gap.direction(looks=looks)], *figures])
    header = ["Outcome", "Condition", "Against", "Verdict", "Difference", "95% interval", "Hedges’ g"]
    note = (
        f"The p-values are two-sided and multiplied by the number of comparisons that were open, {looks:,} "
        f"(Bonferroni); the intervals are not. A verdict needs p below {FALSE_ALARMS}."
    ) + " Trials with the same seed are compared in pairs." * paired
    grid = Grid([*header, "Paired t p" if paired else "Welch p"], rows, labels=4)
    return [Section("Comparisons of outcomes", [note, grid])] if pairs else []


def _chart(number: int, name: str, conditions: tuple[Condition, ...], values: dict[str, Numbers]) -> Chart:
    figure, axes = new_axes(short(name), height=rows_height(conditions))
    for row, condition in enumerate(conditions):
        sample = present(values[condition.name])
        summary, dots = Summary.of(sample), sample[:MOST_DOTS]
        scatter = (np.arange(len(dots)) * math.tau % 1 - 0.5) / 2  # Even, and the same every time.
        axes.plot(dots, row + scatter, ".", color="#999999", alpha=0.5, markeredgewidth=0)
        reach = margin(summary.error, summary.size - 1)
        axes.errorbar(summary.mean, row, xerr=reach, fmt="o", color=COLOURS[0], capsize=3)
    axes.set_yticks(range(len(conditions)), [short(condition.name) for condition in conditions])
    axes.set(ylim=(len(conditions) - 0.4, -0.6))
    axes.grid(axis="x", color="#e5e5e5")
    caption = f"{name}: means with 95% intervals, over a dot for each trial (up to {MOST_DOTS})."
    return Chart(f"outcome-{number}", caption, figure)
