"""Dyes the flock by a trait, by generation or by line, and draws the key to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from pygame import Color, FRect

from game.inspector.sheet import percent
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.view.flock import Tint
from sim.model.traits import TRAIT_TABLE
from sim.study.wording import trait_name

if TYPE_CHECKING:
    from game.inspector.subject import Subject

# Dark blue to bright yellow, which differ in brightness as well as hue.
RAMP = tuple(tuple(Color(50, 80, 255).lerp((255, 230, 40), step / 5))[:3] for step in range(6))
OTHERS = (150, 150, 160)
GENERATION, LINE = "generation", "line"


def trait_range(trait: str) -> tuple[float, float]:
    return TRAIT_TABLE[trait].lowest, 1


def tint_of(subject: Subject, by: str) -> Tint:
    sheep = subject.flock.sheep
    if by == LINE:
        leading, lines = subject.leading_lines(), subject.tracker.lineage.lines_of(sheep["id"])
        dyes = np.select([lines == line for line in leading] or [lines < 0], range(len(leading) or 1), len(leading))
        colours = (*(colour for colour, _ in leading.values()), OTHERS)
        return Tint(by, "Line", colours, (*map(str, leading), "rest"), dyes)
    if by == GENERATION:
        low, high = (float(sheep[by].min()), float(sheep[by].max())) if len(sheep) else (0, 0)
        title, ends = "Generation", (f"{low:.0f}", f"{high:.0f}")
    else:
        low, high = trait_range(by)
        title, ends = trait_name(by), (percent(low), percent(high))
    dyes = np.clip((sheep[by] - low) / max(high - low, 1) * len(RAMP), 0, len(RAMP) - 1).astype(int)
    return Tint(by, title, RAMP, (ends[0], *[""] * (len(RAMP) - 2), ends[1]), dyes)


def draw_key(canvas: Canvas, tint: Tint, bottom_left: Point) -> None:
    box = FRect(0, 0, 300 * canvas.text_scale, 70).move_to(bottomleft=bottom_left)
    canvas.panel(box, theme.PANEL, 14)
    canvas.text(tint.title, (box.centerx, box.top + 16), 19, anchor="center", fit=box.width - 20)
    _draw_swatches(canvas, tint, FRect(box.left + 10, box.top + 32, box.width - 20, 36), tint.labels)


def draw_narrow_key(canvas: Canvas, tint: Tint, box: FRect) -> None:
    """Without the numbers, for where there is no room."""
    canvas.panel(box, theme.GLASS, 0)
    _draw_swatches(canvas, tint, box, ())
    title = "Leading lines" if tint.by == LINE else f"{tint.title} →"
    canvas.text(title, (box.centerx, box.top + 24), 19, anchor="center", fit=box.width)


def _draw_swatches(canvas: Canvas, tint: Tint, box: FRect, labels: Sequence[str]) -> None:
    width = box.width / len(tint.colours)
    for number, colour in enumerate(tint.colours):
        canvas.panel(FRect(box.left + width * number, box.top, width - 2, 10), colour, 3)
    for number, label in enumerate(labels):
        if label:
            at, room = (box.left + width * (number + 0.5), box.top + 23), width * (1 if all(labels) else 1.3)
            canvas.text(label, at, 18, theme.MUTED, "center", fit=room)
