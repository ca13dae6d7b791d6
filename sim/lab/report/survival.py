"""The report's account of how long the flocks lasted."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from sim.lab.measures import SURVIVAL
from sim.lab.plan import Condition
from sim.lab.report.layout import MAX_ROWS_DRAWN, MOST_CHARTS, compared_pairs, panels_of, rows_height
from sim.lab.report.page import (
    COLOURS,
    MISSING,
    Chart,
    Grid,
    Section,
    figure_of,
    interval,
    line_style,
    new_axes,
    p_value,
    plus_minus,
    short,
)
from sim.lab.results import Results
from sim.lab.statistics import Lifetimes, SurvivalTests, hedges_g, ratio_between
from sim.study.chance import FALSE_ALARMS

VERDICTS = {1: "longer", -1: "shorter", 0: "unclear"}

Samples = Mapping[str, Lifetimes]


def lifetimes_of(results: Results, condition: Condition) -> Lifetimes:
    return Lifetimes(results.values(condition, SURVIVAL), results.values(condition, "censored") == 1)


def sections(results: Results) -> list[Section]:
    plan = results.plan
    by_number = {condition.name: lifetimes_of(results, condition) for condition in plan.conditions}
    samples = {name: sample.ended for name, sample in by_number.items()}
    if all(sample.censored.all() for sample in samples.values()):
        return [Section("Survival time, in ticks", [f"Every flock was alive at the cap of {plan.max_ticks:,} ticks."])]
    drawn = [condition for condition in plan.conditions if samples[condition.name].summary.size]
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
    return [Section("Survival time, in ticks", parts), *_comparisons(results, by_number), _curves(drawn, samples)]


def _means(results: Results, samples: Samples) -> Grid:
    conditions, rows = results.plan.conditions, []
    published = any(condition.published for condition in conditions)
    for condition in conditions:
        sample = samples[condition.name]
        mean = "≥ " * bool(sample.censored.any()) + plus_minus(sample.summary.mean, sample.summary.error)
        middle, is_bound = sample.median
        median = f"> {math.floor(middle):,}" if is_bound else figure_of(middle)
        rows.append([condition.name, f"{sample.summary.size:,}", f"{sample.censored.sum():,}", mean, median])
        if published:
            rows[-1].append(plus_minus(*condition.published, digits=1) if condition.published else MISSING)
    return Grid(["Condition", "Trials", "Censored", "Mean ± s.e.", "Median"] + ["Published"] * published, rows)


def _comparisons(results: Results, samples: Samples) -> list[Section]:
    pairs, paired, rows = compared_pairs(results.plan), results.plan.paired, []
    for one, other in pairs:
        first, second = samples[one.name], samples[other.name]
        tests, (ratio, *ends) = (
            SurvivalTests.of(first, second, paired=paired),
            ratio_between(first.ticks, second.ticks, paired=paired),
        )
        figures = [
            figure_of(ratio, 2),
            interval(ends[0], ends[1], 2),
            figure_of(hedges_g(first.ticks, second.ticks), 2),
        ]
        figures += [p_value(p, len(pairs)) for p in (tests.means.p, tests.log_rank_p)]
        rows.append([one.name, other.label, VERDICTS[tests.direction(looks=len(pairs))], *figures])
    header = ["Condition", "Against", "Verdict", "Ratio of means", "95% interval", "Hedges’ g"]
    header += ["Paired t p" if paired else "Welch p", "Log-rank p"]
    note = (
        f"The p-values are two-sided and multiplied by the number of comparisons, {len(pairs):,} (Bonferroni); the "
        f"intervals are not. A verdict needs both tests below {FALSE_ALARMS}, and pointing the same way."
    ) + " Trials with the same seed are compared in pairs." * paired
    return [Section("Comparisons of survival", [note, Grid(header, rows, labels=3)])] if pairs else []


def _mean_chart(conditions: Sequence[Condition], samples: Samples) -> Chart:
    figure, axes = new_axes("Mean survival time, ticks", height=rows_height(conditions))
    ours = [samples[condition.name] for condition in conditions]
    series: dict[tuple[str, str], list[tuple[float, ...]]] = {
        ("Measured", "o"): [
            (row, s.summary.mean, s.summary.error) for row, s in enumerate(ours) if not s.censored.any()
        ],
        ("Published", "s"): [(row + 0.2, *theirs) for row, c in enumerate(conditions) if (theirs := c.published)],
        ("At least", ">"): [(row, s.summary.mean, s.summary.error) for row, s in enumerate(ours) if s.censored.any()],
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
    figure, axes = new_axes("Survival time, ticks", height=rows_height(conditions))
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
    panels = panels_of(conditions)
    parts: list[str | Chart] = []
    for number, panel in enumerate(panels[:MOST_CHARTS], 1):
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
    if len(panels) > MOST_CHARTS:
        parts.append(f"Only the first {MOST_CHARTS} charts are drawn.")
    return Section("Survival curves", parts)
