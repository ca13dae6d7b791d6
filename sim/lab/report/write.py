"""Writes an experiment's report: one self-contained page, and its figures as files."""

import base64
import io
import json
from collections import Counter
from collections.abc import Mapping
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import jinja2
from matplotlib.figure import Figure

from sim.base.outputs import OutputFolder
from sim.base.writing import FilePath
from sim.lab import folder_files
from sim.lab.plan import FINDINGS, Value
from sim.lab.report import claims, outcomes, plotting, preferences, records, space, survival, time_shift
from sim.lab.report.page import Chart, Grid, Section
from sim.lab.results import Results

PNG_DPI = 130
MAX_FAILURES_SHOWN = 20
MOST_CONDITIONS_FIRST = 24  # With more in a grid, its curves and maps come before its long tables.


class Published(NamedTuple):
    results: Results
    sections: list[Section]
    page: Path


def write_report(source: Results | FilePath, *, overwrite: bool = False) -> list[Section]:
    """Write report.html and figures/ in an experiment's folder, and return what the page says."""
    return publish((source if isinstance(source, Results) else Results(source)).folder, overwrite=overwrite).sections


def publish(folder: Path, *, overwrite: bool = False) -> Published:
    """Report on all that the folder holds by now."""
    with folder_files.publishing(folder):
        results = Results(folder)
        out = folder_files.checked(folder, results.plan, overwrite=overwrite)
        with plotting.styled(json.dumps(results.plan.described(), ensure_ascii=False)):
            sections = [*(_findings(results) if results.finished else []), *_failures(results), _settings(results)]
            charts = [part for section in sections for part in section.parts if isinstance(part, Chart)]
            images = {chart.name: _save(chart, out) for chart in charts}
        template = jinja2.Template(
            (files(__package__) / "report.html.jinja").read_text(encoding="utf-8"), autoescape=True, trim_blocks=True
        )
        page = out.output("report.html")
        page.write(template.render(results=results, plan=results.plan, sections=sections, images=images).encode())
        for path in [path for pattern in folder_files.FIGURE_FILES for path in folder.glob(pattern)]:
            if path.stem not in images and path.stem.rpartition("-")[0] not in images:  # Not one that landed beside.
                out.remove(f"figures/{path.name}")
    return Published(results, sections, page.path)


def _findings(results: Results) -> list[Section]:
    """What the plan asks about comes first."""
    plan, chosen = results.plan, outcomes.chosen(results)
    if plan.findings:
        return import_module(f"sim.lab.{plan.findings.replace('-', '_')}{FINDINGS}").sections(results)  # type: ignore[no-any-return]
    first, spaces = (
        [*claims.sections(results), *time_shift.sections(results)],
        space.sections(results, chosen.names),
    )
    if plan.sample:
        return [*first, *spaces]
    others, lifetimes = outcomes.sections(results, chosen), survival.sections(results)
    tables = [*lifetimes, *others] if chosen.survival_leads else [*others, *lifetimes]
    middle = [*spaces, *tables] if len(plan.conditions) > MOST_CONDITIONS_FIRST else [*tables, *spaces]
    return [*first, *middle, *records.sections(results), *preferences.sections(results)]


def _save(chart: Chart, out: OutputFolder) -> str:
    """Write a chart's files, and return its SVG in base 64."""
    _lay_out(chart.figure)
    with out.output(f"figures/{chart.name}.png").open() as file:
        chart.figure.savefig(file, format="png", dpi=PNG_DPI)
    drawing = io.BytesIO()
    chart.figure.savefig(drawing, format="svg", metadata={"Date": None})
    out.output(f"figures/{chart.name}.svg").write(drawing.getvalue())
    return base64.b64encode(drawing.getvalue()).decode()


def _lay_out(figure: Figure) -> None:
    """Once for both files. Left to itself, `savefig` would draw each of them twice."""
    figure.set_dpi(PNG_DPI)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def _failures(results: Results) -> list[Section]:
    failures = results.failures
    counts = Counter(zip(failures["condition"], failures["error"], strict=True))
    rows = [[condition, error, f"{count:,}"] for (condition, error), count in counts.most_common(MAX_FAILURES_SHOWN)]
    note = "These are in no figure above. trials.csv lists each one, and the same command tries them again."
    return [Section("Failed trials", [note, Grid(["Condition", "Error", "Trials"], rows, labels=2)])] if rows else []


def _settings(results: Results) -> Section:
    plan = results.plan
    sampled = plan.sample.ranges if plan.sample else {}
    differences = {
        each.arm: {key: value for key, value in plan.differences[each.name].items() if key not in sampled}
        for each in plan.conditions
    }
    first = plan.conditions[0]

    def listed(choices: Mapping[str, Value]) -> str:
        return ", ".join(f"{key} = {value}" for key, value in choices.items())

    parts: list[str | Grid] = []
    if any(differences.values()):
        parts.append(Grid(["Condition", "Settings"], [[arm, listed(each)] for arm, each in differences.items()], 2))
    if sampled:
        spans = (f"{key} from {span.low:g} to {span.high:g}{' (log)' * span.log}" for key, span in sampled.items())
        parts.append(f"Sampled: {', '.join(spans)}.")
    if plan.python:
        parts.append(f"The plan's own Python: {', '.join(f'{file.name} ({file.digest})' for file in plan.python)}.")
    shared = {key: value for key, value in first.choices().items() if key not in plan.differences[first.name]}
    return Section("Settings", [*parts, f"In every condition: {listed(shared)}."])
