"""The report's account of how long the flocks lasted."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from sim.lab.page import COLOURS, MISSING, Chart, Grid, Section, figure_of, line_style, new_axes, plus_minus, short
from sim.lab.plan import Condition
from sim.lab.results import Results
from sim.lab.statistics import Comparison, Lifetimes, compare

ALL_PAIRS_UP_TO = 8  # In a larger group, each condition is compared with the first.
MAX_CURVES = 8
MAX_CURVE_CHARTS = 16
MAX_ROWS_DRAWN = 60
SIGNIFICANT = 0.05

Samples = Mapping[str, Lifetimes]


def sections(results: Results) -> list[Section]:
    plan = results.plan
    samples = {condition.name: Lifetimes.of(results.of(condition)) for condition in plan.conditions}
    drawn = [condition for condition in plan.conditions if len(samples[condition.name])]
    parts: list[str | Grid | Chart] = [_means(results, samples)]
    if any(sample.censored.any() for sample in samples.values()):
        parts.append(
            f"A censored trial reached the cap of {plan.max_ticks:,} ticks with its flock alive. A mean marked ≥ is "
            "the restricted mean, the area under the survival curve up to the cap: the true mean is greater. Ratios, "
            "effect sizes and t-tests then compare restricted means, and the log-rank test allows for censoring."
        )
    if len(drawn) > MAX_ROWS_DRAWN:
        parts.append(f"The figures show the first {MAX_ROWS_DRAWN} conditions.")
    drawn = drawn[:MAX_ROWS_DRAWN]
    parts += [_mean_chart(drawn, samples), _box_chart(drawn, samples)]
    return [Section("Survival time, in ticks", parts), *_comparisons(results, samples), _curves(drawn, samples)]


def _means(results: Results, samples: Samples) -> Grid:
    conditions, rows = results.plan.conditions, []
    published = any(condition.published for condition in conditions)
    for condition in conditions:
        sample = samples[condition.name]
        mean = "≥ " * bool(sample.censored.any()) + plus_minus(sample.mean, sample.error)
        median = f"> {results.plan.max_ticks:,}" if sample.median == math.inf else figure_of(sample.median)
        rows.append([condition.name, f"{len(sample):,}", f"{sample.censored.sum():,}", mean, median])
        if published:
            rows[-1].append(plus_minus(*condition.published, digits=1) if condition.published else MISSING)
    return Grid(["Condition", "Trials", "Censored", "Mean ± s.e.", "Median"] + ["Published"] * published, rows)


def _comparisons(results: Results, samples: Samples) -> list[Section]:
    pairs = [
        pair
        for group in results.plan.groups().values()
        for pair in (combinations(group, 2) if len(group) <= ALL_PAIRS_UP_TO else ((group[0], b) for b in group[1:]))
    ]
    rows = []
    for other, one in pairs:
        result = compare(samples[one.name], samples[other.name], len(pairs))
        interval = f"{figure_of(result.ratio_low, 2)} to {figure_of(result.ratio_high, 2)}"
        figures = [figure_of(result.ratio, 2), interval if math.isfinite(result.ratio_low) else MISSING]
        figures += [figure_of(result.hedges_g, 2), _p(result.welch_p), _p(result.log_rank_p)]
        rows.append([one.name, other.label, _verdict(result), *figures])
    header = ["Condition", "Against", "Verdict", "Ratio of means", "95% interval", "Hedges’ g", "Welch p", "Log-rank p"]
    note = (
        f"The p-values are two-sided and multiplied by the number of comparisons, {len(pairs):,} (Bonferroni); the "
        f"intervals are not. A verdict needs both tests below {SIGNIFICANT}."
    )
    if results.plan.paired:
        note += " The conditions share their seeds, but the tests treat them as independent."
    return [Section("Comparisons", [note, Grid(header, rows, labels=3)])] if pairs else []


def _verdict(result: Comparison) -> str:
    if result.welch_p < SIGNIFICANT and result.log_rank_p < SIGNIFICANT:
        return "longer" if result.ratio > 1 else "shorter"
    return "unclear"


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else figure_of(value, 3)


def _height(conditions: Sequence[Condition]) -> float:
    return 1.3 + 0.3 * len(conditions)


def _mean_chart(conditions: Sequence[Condition], samples: Samples) -> Chart:
    figure, axes = new_axes("Mean survival time, ticks", height=_height(conditions))
    ours = [samples[condition.name] for condition in conditions]
    series: dict[tuple[str, str], list[tuple[float, ...]]] = {
        ("Measured", "o"): [(row, s.mean, s.error) for row, s in enumerate(ours) if not s.censored.any()],
        ("Published", "s"): [(row + 0.2, *theirs) for row, c in enumerate(conditions) if (theirs := c.published)],
        ("At least", ">"): [(row, s.mean, s.error) for row, s in enumerate(ours) if s.censored.any()],
    }
    for colour, ((label, marker), points) in zip(COLOURS, series.items(), strict=False):
        if points:
            rows, means, errors = zip(*points, strict=True)
            axes.errorbar(means, rows, xerr=errors, fmt=marker, color=colour, capsize=3, label=label)
    axes.set_yticks(range(len(conditions)), [short(condition.name) for condition in conditions])
    axes.set(xlim=(0, None), ylim=(len(conditions) - 0.4, -0.6))
    axes.grid(color="#e5e5e5")
    figure.legend(loc="outside upper right", ncols=3)
    return Chart("means", "Mean survival time, with one standard error on each side.", figure)


def _box_chart(conditions: Sequence[Condition], samples: Samples) -> Chart:
    figure, axes = new_axes("Survival time, ticks", height=_height(conditions))
    ours = [samples[condition.name] for condition in conditions]
    axes.boxplot(
        [sample.ticks for sample in ours],
        orientation="horizontal",
        tick_labels=[short(condition.name) for condition in conditions],
        widths=0.6,
        showmeans=True,
        meanprops={"markerfacecolor": COLOURS[2], "markeredgecolor": COLOURS[2]},
        medianprops={"color": COLOURS[1]},
        flierprops={"marker": "d", "markersize": 3},
    )
    for row, sample in enumerate(ours, 1):
        if sample.censored.any():
            label = f"{sample.censored.sum():,} censored"
            axes.annotate(
                label,
                (sample.ticks.max(), row),
                (8, 0),
                textcoords="offset points",
                va="center",
                color=COLOURS[0],
                fontsize="small",
            )
    axes.set_xlim(left=0)
    axes.invert_yaxis()
    caption = "Survival times. Boxes span the quartiles; triangles are means and diamonds are outliers."
    return Chart("box-plot", caption + " Censored trials stand at the cap.", figure)


def _curves(conditions: Sequence[Condition], samples: Samples) -> Section:
    panels: list[list[Condition]] = []
    for condition in conditions:
        if not panels or panels[-1][0].group != condition.group or len(panels[-1]) == MAX_CURVES:
            panels.append([])
        panels[-1].append(condition)
    parts: list[str | Chart] = []
    for number, panel in enumerate(panels[:MAX_CURVE_CHARTS], 1):
        figure, axes = new_axes("Tick", "Share of flocks alive", height=4.2 if len(panels) == 1 else 3)
        lines = []
        for index, condition in enumerate(panel):
            ticks, alive = samples[condition.name].curve()
            ending: dict[str, Any] = {"marker": "+", "markevery": [-1]} if alive[-1] > 0 else {}
            lines += axes.step(ticks, alive, where="post", **line_style(index), **ending)
        axes.set(xlim=(0, None), ylim=(0, 1.03), title=short(panel[0].group))
        figure.legend(lines, [short(condition.label) for condition in panel], loc="outside right upper")
        caption = "Kaplan-Meier curves. A cross marks censored trials."
        parts.append(Chart("survival-curves" + f"-{number}" * (len(panels) > 1), caption, figure))
    if len(panels) > MAX_CURVE_CHARTS:
        parts.append(f"Only the first {MAX_CURVE_CHARTS} charts are drawn.")
    return Section("Survival curves", parts)
