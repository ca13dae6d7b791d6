"""The parts that a report is made of. All their text is plain text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

# Okabe and Ito's colours. Lines differ in their dashes too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
DASHES = ("-", "--", "-.", ":")
LABEL_LENGTH = 60
MISSING = "–"


@dataclass(frozen=True)
class Grid:
    """A table to read. The first `labels` columns are words, and the rest are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


@dataclass(frozen=True)
class Chart:
    """Also written as figures/NAME.png and figures/NAME.svg. `folder_files.FIGURES` has the names that may be used."""

    name: str
    caption: str
    figure: Figure


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[str | Grid | Chart]  # A string is a paragraph.


def new_axes(x_label: str, y_label: str = "", height: float = 4.2) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8.5, height), layout="constrained")
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    return figure, axes


def new_panels(count: int, *, across: int = 3, height: float = 2.5, **shared: Any) -> tuple[Figure, list[Axes]]:
    """Rows of small charts, all of one size."""
    rows = math.ceil(count / across)
    across = math.ceil(count / rows)
    figure = Figure(figsize=(8.5, 0.6 + height * rows * (1.3 if across == 1 else 1)), layout="constrained")
    panels = list(figure.subplots(rows, across, squeeze=False, **shared).flat)
    for spare in panels[count:]:
        spare.remove()
    return figure, panels[:count]


def add_legend(figure: Figure, names: Sequence[str]) -> None:
    """For lines drawn in the order of `names`."""
    if len(names) > 1:
        lines, labels = [Line2D([], [], **line_style(index)) for index in range(len(names))], [*map(short, names)]
        across = max(1, min(len(names), 90 // (8 + max(map(len, labels)))))
        figure.legend(lines, labels, loc="outside upper center", ncols=across)


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "linestyle": DASHES[index % len(DASHES)]}


def short(label: str) -> str:
    return label if len(label) <= LABEL_LENGTH else f"{label[: LABEL_LENGTH // 2]}…{label[1 - LABEL_LENGTH // 2 :]}"


def figure_of(value: float, digits: int = 0) -> str:
    return f"{value:z,.{digits}f}".replace("-", "−") if math.isfinite(value) else MISSING


def plus_minus(mean: float, error: float, digits: int = 0) -> str:
    return figure_of(mean, digits) + (f" ± {figure_of(error, digits)}" if math.isfinite(error) else "")


def digits_for(values: Iterable[float]) -> int:
    """The decimal places that show three figures of the largest."""
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0)
    return min(max(2 - math.floor(math.log10(largest)), 0), 12) if largest else 0


def interval(low: float, high: float, digits: int) -> str:
    return f"{figure_of(low, digits)} to {figure_of(high, digits)}" if math.isfinite(low + high) else MISSING


def p_value(p: float, looks: int) -> str:
    """With Bonferroni's correction."""
    corrected = min(p * looks, 1)
    return "< 0.001" if corrected < 0.001 else figure_of(corrected, 3)
