"""Dyes the flock by a trait, by generation or by line, and draws the key to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pygame import Color, FRect

from game.inspector.sheet import percent
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.view.flock import Tint
from sim.study.wording import trait_name

if TYPE_CHECKING:
    from game.inspector.subject import Subject

# Dark blue to bright yellow, which differ in brightness as well as hue.
RAMP = tuple(tuple(Color(50, 80, 255).lerp((255, 230, 40), step / 5))[:3] for step in range(6))
OTHERS = (150, 150, 160)
GENERATION, LINE = "generation", "line"


def trait_range(trait: str) -> tuple[int, int]:
    return (-1, 1) if trait == "choosiness" else (0, 1)


def tint_of(subject: Subject, by: str) -> Tint:
    sheep = subject.flock.sheep
    if by == LINE:
        leading, lines = subject.leading_lines(), subject.tracker.lineage.lines_of(sheep["id"])
        dyes = np.select([lines == line for line in leading] or [lines < 0], range(len(leading) or 1), len(leading))
        colours = (*(colour for colour, _ in leading.values()), OTHERS)
        return Tint(by, "Line of ewe", colours, (*map(str, leading), "rest"), dyes)
    if by == GENERATION:
        low, high = (int(sheep[by].min()), int(sheep[by].max())) if len(sheep) else (0, 0)
        title, ends = "Generation", (str(low), str(high))
    else:
        low, high = trait_range(by)
        title, ends = trait_name(by), (percent(low), percent(high))
    dyes = np.clip((sheep[by] - low) / max(high - low, 1) * len(RAMP), 0, len(RAMP) - 1).astype(int)
    return Tint(by, title, RAMP, (ends[0], *[""] * (len(RAMP) - 2), ends[1]), dyes)


def draw_key(canvas: Canvas, tint: Tint, bottom_left: Point) -> None:
    box = FRect(0, 0, 142 + 36 * len(tint.colours), 46).move_to(bottomleft=bottom_left)
    canvas.panel(box, theme.PANEL, 14)
    canvas.text(tint.title, (box.left + 12, box.centery), 19, fit=114)
    for number, (colour, label) in enumerate(zip(tint.colours, tint.labels, strict=True)):
        swatch = FRect(box.left + 132 + 36 * number, box.top + 8, 34, 14)
        canvas.panel(swatch, colour, 3)
        if label:
            canvas.text(
                label, (swatch.centerx, box.bottom - 12), 18, theme.MUTED, "center", fit=35 if all(tint.labels) else 52
            )
