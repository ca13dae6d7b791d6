"""The report's charts of what was recorded over time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from scipy import stats

from sim.base.tables import Table
from sim.lab import measures
from sim.lab.plan import Condition, Plan
from sim.lab.recorder import OVER_TIME, SERIES
from sim.lab.report.layout import MOST_CHARTS, panels_of
from sim.lab.report.page import Chart, Grid, Section, add_legend, digits_for, line_style, new_panels, plus_minus, short
from sim.lab.results import Results
from sim.lab.statistics import CONFIDENCE, Numbers
from sim.model.traits import TRAIT_TABLE
from sim.study.series import LEARNED

MOST_PANELS = 60
MOST_TICKS_DRAWN = 200
MOST_CHANGES_MARKED = 12
TITLES = {SERIES: "Over time"}


@dataclass(frozen=True)
class Course:
    """One column of a record, over the trials of a condition: a value for each of `ticks`."""

    ticks: Numbers
    means: Numbers
    errors: Numbers
    counts: Numbers


def courses(
    results: Results, record: str, condition: Condition, most_ticks: int = MOST_TICKS_DRAWN
) -> dict[str, Course]:
    """A flock counts for as long as it lives. Only the sums are held, so any number of trials will do."""
    plan = results.plan
    longest = int(np.max(results.of(condition)["survival_ticks"], initial=0))
    stride = plan.record_every * max(1, -(-longest // (plan.record_every * most_ticks)))
    ticks = np.unique([*range(0, longest + 1, stride), *[longest] * (longest == plan.max_ticks)])
    sums: dict[str, Numbers] = {}
    for _, _, table in results.records(record, condition.name):
        rows = np.isin(table["tick"], ticks) & _living(table)
        places = ticks.searchsorted(table["tick"][rows])
        for name, column in table.items():
            values = column[rows].astype(float)
            known = np.isfinite(values)
            sums.setdefault(name, np.zeros((3, len(ticks))))[:, places[known]] += values[known] ** np.arange(3)[:, None]
    found = {}
    with np.errstate(all="ignore"):
        for name, (counts, total, squares) in sums.items():
            variances = np.maximum(squares - total**2 / counts, 0) / (counts - 1)
            found[name] = Course(ticks, total / counts, np.sqrt(variances / counts), counts)
    return {name: course for name, course in found.items() if name != "tick" and course.counts.any()}


def draw(axes: Axes, course: Course, style: int) -> None:
    known = course.counts > 0
    reach = stats.t.ppf((1 + CONFIDENCE) / 2, course.counts - 1) * course.errors
    reach[course.counts < 3] = np.nan  # The band of two would dwarf the chart.
    axes.plot(course.ticks[known], course.means[known], **line_style(style))
    band = (course.ticks[known], (course.means - reach)[known], (course.means + reach)[known])
    axes.fill_between(*band, color=line_style(style)["color"], alpha=0.15, lw=0)


def sections(results: Results) -> list[Section]:
    found, number = [], 0
    for record in (name for name in results.plan.records if name in OVER_TIME):
        panels = panels_of(results.plan.conditions)
        shown = {each.name: courses(results, record, each) for panel in panels[:MOST_CHARTS] for each in panel}
        columns = _drawn(shown.values())
        featured = [name for name in _asked_about(results.plan) if name in columns]
        parts: list[str | Grid | Chart] = []
        for chosen, panel in product(
            [featured, [name for name in columns if name not in featured]], panels[:MOST_CHARTS]
        ):
            if chosen:
                number += 1
                parts.append(_chart(f"record-{number}", panel, [shown[each.name] for each in panel], chosen))
        if len(panels) > MOST_CHARTS:
            parts.append(f"Only the first {MOST_CHARTS} charts are drawn. {record}.csv has everything.")
        if record == SERIES:
            parts += _at_the_end(results, shown)
        found.append(Section(TITLES.get(record, record.capitalize()), parts))
    return found


def _living(table: Table) -> np.ndarray:
    return table["sheep"] > 0 if "sheep" in table else np.ones(len(table["tick"]), bool)


def _asked_about(plan: Plan) -> list[str]:
    """What is tracked, and what the outcomes and claims measure."""
    named = [measure.what for measure in plan.outcomes if isinstance(measure.what, str)]
    named += [measures.parsed(claim.outcome)[0] for claim in plan.claims]
    return list(dict.fromkeys([*(measure.name for measure in plan.track), *named]))


def _drawn(lines: Iterable[dict[str, Course]]) -> list[str]:
    """The columns that are ever anything but 0, traits first."""
    columns = {name: None for line in lines for name, course in line.items() if np.nan_to_num(course.means).any()}
    return sorted(columns, key=lambda name: name.removeprefix(LEARNED) not in TRAIT_TABLE)[:MOST_PANELS]


def _chart(name: str, panel: Sequence[Condition], lines: Sequence[dict[str, Course]], columns: Sequence[str]) -> Chart:
    figure, charts = new_panels(len(columns), height=2.8 if len(columns) <= 3 else 1.9)
    end = int(max((course.ticks[-1] for line in lines for course in line.values()), default=1))
    times = (change.ticks(end)[: MOST_CHANGES_MARKED + 1] for each in panel for change in each.schedule)
    changes = {tick for ticks in times for tick in ticks if tick}
    for axes, column in zip(charts, columns, strict=True):
        for style, line in enumerate(lines):
            if column in line:
                draw(axes, line[column], style)
        axes.set_title(short(column), fontsize="medium")
        axes.set_xlim(left=0)
        for tick in changes if len(changes) <= MOST_CHANGES_MARKED else ():
            axes.axvline(tick, color="#999999", linewidth=0.8, zorder=0)
    figure.supxlabel("Tick", fontsize="medium")
    add_legend(figure, [condition.label for condition in panel])
    marks = " A grey line marks a scheduled change." * (0 < len(changes) <= MOST_CHANGES_MARKED)
    where = f"{panel[0].group}: means" if panel[0].group else "Means"
    return Chart(name, f"{where} over the flocks that were still alive, with 95% bands.{marks}", figure)


def _at_the_end(results: Results, shown: dict[str, dict[str, Course]]) -> list[str | Grid]:
    tracked = [measure.name for measure in results.plan.track]
    lasted = {
        name: line
        for name, line in shown.items()
        if "sheep" in line and line["sheep"].ticks[-1] == results.plan.max_ticks
    }
    columns = [*{column: None for line in lasted.values() for column in line if column in (*tracked, *TRAIT_TABLE)}]
    columns.sort(key=lambda name: name not in tracked)
    digits = {
        column: digits_for(line[column].means[-1] for line in lasted.values() if column in line) for column in columns
    }
    rows = [
        [
            name,
            *(
                plus_minus(line[each].means[-1], line[each].errors[-1], digits[each]) if each in line else ""
                for each in columns
            ),
        ]
        for name, line in lasted.items()
    ]
    return ["The living flocks at the end, ± a standard error:", Grid(["Condition", *columns], rows)] if rows else []
