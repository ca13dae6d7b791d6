"""Writes an experiment's report: one self-contained page, and its figures as files."""

import base64
import io
import warnings
from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure

from sim.base import store, writing
from sim.lab.page import Chart, Grid, Section
from sim.lab.plan import method_module
from sim.lab.results import Results

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
    "svg.hashsalt": "skittish",  # The same results give the same files.
    "svg.fonttype": "none",
    "font.family": ["sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
PNG_DPI = 130
MAX_FAILURES_SHOWN = 20


def write_report(source: Results | store.FilePath) -> list[Section]:
    """Write report.html and figures/ in an experiment's folder, and return what the page says."""
    results = source if isinstance(source, Results) else Results(source)
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The page shows it in the browser's own fonts.
        sections: list[Section] = method_module(results.plan.method).sections(results) if results.finished else []
        sections += [*_failures(results), _settings(results)]
        charts = [part for section in sections for part in section.parts if isinstance(part, Chart)]
        images = {chart.name: _save(chart, results.folder / "figures") for chart in charts}
    template = jinja2.Template(
        (files("sim.lab") / "report.html.jinja").read_text(encoding="utf-8"), autoescape=True, trim_blocks=True
    )
    page = template.render(results=results, plan=results.plan, sections=sections, images=images)
    writing.write_atomically(results.folder / "report.html", page.encode())
    return sections


def _save(chart: Chart, folder: Path) -> str:
    """Write a chart's files, and return its SVG in base 64."""
    writing.make_folder(folder)
    _lay_out(chart.figure)
    with writing.replacing(folder / f"{chart.name}.png") as file:
        chart.figure.savefig(file, format="png", dpi=PNG_DPI)
    drawing = io.BytesIO()
    chart.figure.savefig(drawing, format="svg", metadata={"Date": None})
    writing.write_atomically(folder / f"{chart.name}.svg", drawing.getvalue())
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
    conditions = [condition.described() for condition in results.plan.conditions]
    values = [each["settings"] | {key: each[key] or "none" for key in ("hunter", "founders")} for each in conditions]
    differing = [key for key in values[0] if any(each[key] != values[0][key] for each in values)]

    def listed(choices: dict[str, Any], keys: list[str]) -> str:
        return ", ".join(f"{key} = {choices[key]}" for key in keys)

    rows = [[condition["name"], listed(each, differing)] for condition, each in zip(conditions, values, strict=True)]
    shared = listed(values[0], [key for key in values[0] if key not in differing])
    parts: list[str | Grid] = [Grid(["Condition", "Settings"], rows, labels=2)] if differing else []
    return Section("Settings", [*parts, f"In every condition: {shared}."])
