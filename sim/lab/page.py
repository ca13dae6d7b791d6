"""The parts that a report is made of. All their text is plain text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colours. Lines differ in their dashes too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
DASHES = ("-", "--", "-.", ":")
LABEL_LENGTH = 48
MISSING = "–"


@dataclass(frozen=True)
class Grid:
    """A table to read. The first `labels` columns are words, and the rest are figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


@dataclass(frozen=True)
class Chart:
    """Also written as figures/NAME.png and figures/NAME.svg."""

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


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "linestyle": DASHES[index % len(DASHES)]}


def short(label: str) -> str:
    return label if len(label) <= LABEL_LENGTH else f"{label[: LABEL_LENGTH // 2]}…{label[1 - LABEL_LENGTH // 2 :]}"


def figure_of(value: float, digits: int = 0) -> str:
    return f"{value:,.{digits}f}".replace("-", "−") if math.isfinite(value) else MISSING


def plus_minus(mean: float, error: float, digits: int = 0) -> str:
    return figure_of(mean, digits) + (f" ± {figure_of(error, digits)}" if math.isfinite(error) else "")
