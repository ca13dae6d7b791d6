"""Pools a class's exported histories into one report."""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import jinja2
import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError
from sim.base.outputs import Output
from sim.lab import class_files
from sim.lab.class_files import NO_ROUND, Run
from sim.lab.report import page, plotting
from sim.lab.report.page import Chart, Grid, Section
from sim.lab.statistics import margin
from sim.study.chance import Gap, Summary

ROUNDING = 1e-4  # A gap under this share of the figures may come of how they were saved.
MOST_CONDITIONS = 8  # In the charts of a round.
TITLE = "The class’s results"
PAGE = """{% extends "report.html.jinja" %}{% block facts %}
<p class="facts">Runs: {{ pool.runs | length }}. Files: {{ pool.files }}.</p>
{% if pool.left_out %}
<p class="warning">Some files, or runs in them, are in no figure here. See “Left out”.</p>
{% endif %}
{% endblock %}"""


@dataclass
class Pool:
    """`rounds` has the runs of each condition of each round. `left_out` has a file and a reason."""

    rounds: dict[str, dict[str, list[Run]]] = field(default_factory=dict)
    left_out: list[tuple[Path, str]] = field(default_factory=list)
    files: int = 0

    @property
    def runs(self) -> list[Run]:
        return [run for conditions in self.rounds.values() for runs in conditions.values() for run in runs]


def files_in(paths: Sequence[Path]) -> Iterator[Path]:
    """A folder stands for the tables in it and in its folders."""
    for path in paths:
        if not path.exists():
            raise SkittishError(f"There is no such file or folder: {path}.")
        inside = (each for each in sorted(path.rglob("*")) if each.is_file() and not each.name.startswith((".", "~$")))
        tables = (*class_files.SUFFIXES, ".xls", ".ods", ".numbers")  # The last are listed as unreadable, not missed.
        yield from (each for each in inside if each.suffix.lower() in tables) if path.is_dir() else [path]


def gather(paths: Sequence[Path], measures: Sequence[str] = ()) -> Pool:
    """A seed gives the same run to everyone who uses it, so each counts once."""
    pool, found, spellings = Pool(), list[Run](), dict[str, str]()
    for path in dict.fromkeys(files_in(paths)):
        pool.files += 1
        try:
            found += class_files.read_runs(path, measures, spellings)
        except SkittishError as error:
            pool.left_out.append((path, str(error)[0].upper() + str(error)[1:]))
    kept: dict[tuple[str, str, str], Run] = {}
    stopped = {
        (run.file, run.round, run.seed): run for run in found if run.ticks < run.planned_ticks and not run.died_out
    }
    for run in sorted(found, key=lambda run: -run.ticks * (run.round == NO_ROUND)):
        if early := stopped.get((run.file, run.round, run.seed)):  # The other side goes too, even if it had died out.
            reason = (
                f"Seed {run.seed} stops at tick {early.ticks:,.0f} of {run.planned_ticks:,.0f}. Export it at the end."
            )
        elif (first := kept.setdefault((run.round, run.condition, run.seed), run)) is not run:
            reason = f"Seed {run.seed} is the same run as in {first.file}, so it counts once."
        else:
            pool.rounds.setdefault(run.round, {}).setdefault(run.condition, []).append(run)
            continue
        pool.left_out.append((run.file, reason))
    pool.left_out = list(dict.fromkeys(pool.left_out))
    if not pool.rounds:
        why = " ".join(f"{path}: {reason}" for path, reason in pool.left_out[:3]) or "Give CSV files, or their folder."
        raise SkittishError(f"There is nothing to pool. {why}")
    return pool


def finals(runs: Sequence[Run], measure: str) -> NDArray[np.float64]:
    """Each run's last value, where it has one. A flock that has died out has no traits."""
    values = np.array([run.history[measure][-1] for run in runs if measure in run.history])
    return np.asarray(values[~np.isnan(values)])


def verdicts(conditions: dict[str, list[Run]]) -> list[str]:
    """A sentence for each measure and pair of conditions."""
    gaps = [(measure, *pair) for measure in _measures(conditions) for pair in combinations(conditions, 2)]
    sentences = []
    for measure, one, other in gaps:
        first, second = finals(conditions[one], measure), finals(conditions[other], measure)
        if min(len(first), len(second)) < 2:
            sentences.append(f"{measure}: too few runs of “{one}” and “{other}” to tell a difference from chance.")
            continue
        gap, digits = Gap.between(first, second), page.digits_for([*first, *second])
        real = abs(gap.size) > ROUNDING * abs(first.mean())
        if real and (sign := gap.direction(looks=len(gaps))):
            more, less = (one, other)[::sign]
            reach = margin(gap.error, gap.freedom)
            spread = page.interval(abs(gap.size) - reach, abs(gap.size) + reach, digits)
            size = page.figure_of(abs(gap.size), digits)
            sentences.append(
                f"{measure}: higher under “{more}” than “{less}”, by {size} (95% interval {spread}). "
                "That is beyond chance."
            )
        else:
            sentences.append(f"{measure}: no clear difference between “{one}” and “{other}”.")
    return sentences


def write_report(pool: Pool, output: Output) -> None:
    names = " ".join(f"{run.round} {run.condition} {' '.join(run.measures)}" for run in pool.runs)
    with plotting.styled(names):
        sections = [_round(number, *entry) for number, entry in enumerate(pool.rounds.items())]
        if pool.left_out:
            rows = [[str(path), reason] for path, reason in pool.left_out]
            sections.append(Section("Left out", [Grid(["File", "Why"], rows, labels=2)]))
        sections.append(_listing(pool))
        images = {part.name: _drawn(part) for each in sections for part in each.parts if isinstance(part, Chart)}
    pages = jinja2.Environment(loader=jinja2.PackageLoader("sim.lab.report", ""), autoescape=True, trim_blocks=True)
    text = pages.from_string(PAGE).render(plan={"name": TITLE}, pool=pool, sections=sections, images=images)
    output.write(text.encode())


def _drawn(chart: Chart) -> str:
    """Its SVG, in base 64."""
    chart.figure.savefig(drawing := io.BytesIO(), format="svg", metadata={"Date": None})
    return base64.b64encode(drawing.getvalue()).decode()


def _measures(conditions: dict[str, list[Run]]) -> list[str]:
    return list(dict.fromkeys(name for runs in conditions.values() for run in runs for name in run.measures))


def _round(number: int, name: str, conditions: dict[str, list[Run]]) -> Section:
    measures, rows = _measures(conditions), []
    digits = {m: page.digits_for(v for runs in conditions.values() for v in finals(runs, m)) for m in measures}
    for condition, runs in conditions.items():
        summaries = {measure: Summary.of(finals(runs, measure)) for measure in measures}
        means = [page.plus_minus(each.mean, each.error, digits[measure]) for measure, each in summaries.items()]
        rows.append([condition, f"{len(runs):,}", f"{sum(run.died_out for run in runs):,}", *means])
    method = (
        "Each figure is the mean of the runs’ last values, ± its standard error. A flock that died out has no traits. "
        "A gap is beyond chance by Welch’s test, allowing for every gap in this round."
    )
    lengths = " These runs differ in length, so a gap may come of that alone." * (name == NO_ROUND)
    parts: list[str | Grid | Chart] = [*verdicts(conditions), Grid(["Condition", "Runs", "Died out", *measures], rows)]
    shown = dict(list(conditions.items())[:MOST_CONDITIONS])
    charts = [_chart(f"{number}-{place}", measure, shown) for place, measure in enumerate(measures)]
    return Section(name, [*parts, method + lengths, *charts])


def _chart(name: str, measure: str, conditions: dict[str, list[Run]]) -> Chart:
    figure, (courses, dots) = page.new_panels(2, across=2, height=3.2, sharey=True, width_ratios=(2, 1))
    for place, runs in enumerate(conditions.values()):
        style, ends = page.line_style(place), np.sort(finals(runs, measure))
        for history in (run.history for run in runs if measure in run.history):
            courses.plot(history["tick"], history[measure], linewidth=0.9, alpha=0.6, **style)
        dots.plot(place + 0.25 * np.sin(2.4 * np.arange(len(ends))), ends, "o", color=style["color"], alpha=0.7)
        dots.hlines(ends.mean() if len(ends) else math.nan, place - 0.4, place + 0.4, color="black")
    courses.set(xlabel="Ticks", ylabel=page.short(measure))
    dots.set(xlabel="At the end", xticks=[], xlim=(-0.6, len(conditions) - 0.4))
    page.add_legend(figure, list(conditions))
    return Chart(name, f"{measure}: a line and a dot for each run. The bars are the means.", figure)


def _listing(pool: Pool) -> Section:
    rows = [
        [
            str(run.file),
            run.round,
            run.condition,
            run.seed,
            ", ".join(f"{name} {page.figure_of(end, page.digits_for([end]))}" for name, end in _ends(run)),
            f"{run.ticks:,.0f}",
        ]
        for run in sorted(pool.runs, key=lambda run: run.file)
    ]
    return Section("Every run", [Grid(["File", "Round", "Condition", "Seed", "At the end", "Ticks"], rows, labels=5)])


def _ends(run: Run) -> list[tuple[str, float]]:
    return [(name, float(run.history[name][-1])) for name in run.measures]
