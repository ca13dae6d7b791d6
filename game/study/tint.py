"""Dyes the flock by a trait, by generation or by line, and draws the key to it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame
from pygame import Color, FRect, Surface

from game.study.sheet import percent
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.view.flock import LOOKS, WOOL_SHADES, FlockView, Wardrobe
from sim.campaign.census import trait_name

if TYPE_CHECKING:
    from game.study.subject import Subject

# Dark blue to bright yellow, which differ in brightness as well as hue.
RAMP = tuple(tuple(Color(50, 80, 255).lerp((255, 230, 40), step / 5))[:3] for step in range(6))
OTHERS = (150, 150, 160)
GENERATION, LINE = "generation", "line"
LOOKS_IN_ALL = int(np.prod(LOOKS))
LOOKS_OF_A_SHADE = LOOKS_IN_ALL // WOOL_SHADES


def trait_range(trait: str) -> tuple[int, int]:
    return (-1, 1) if trait == "choosiness" else (0, 1)


class Tint(NamedTuple):
    by: str
    title: str
    colours: tuple[theme.Colour, ...]
    labels: tuple[str, ...]  # one for each colour
    dyes: np.ndarray  # for each sheep of the view, an index into the colours


def tint_of(subject: Subject, by: str) -> Tint:
    sheep = subject.flock.sheep
    if by == LINE:
        leading, lines = subject.leading_lines(), subject.genealogist.lineage.lines_of(sheep["id"])
        dyes = np.select([lines == line for line in leading] or [lines < 0], range(len(leading) or 1), len(leading))
        colours = (*(colour for colour, _ in leading.values()), OTHERS)
        return Tint(by, "Line of ewe", colours, (*map(str, leading), "rest"), dyes)
    if by == GENERATION:
        low, high = (int(sheep[by].min()), int(sheep[by].max())) if len(sheep) else (0, 0)
        ends = (str(low), str(high))
    else:
        low, high = trait_range(by)
        ends = (percent(low), percent(high))
    dyes = np.clip((sheep[by] - low) / max(high - low, 1) * len(RAMP), 0, len(RAMP) - 1).astype(int)
    return Tint(by, trait_name(by), RAMP, (ends[0], *[""] * (len(RAMP) - 2), ends[1]), dyes)


def draw_key(canvas: Canvas, tint: Tint, bottom_left: Point) -> None:
    box = FRect(0, 0, 142 + 36 * len(tint.colours), 46).move_to(bottomleft=bottom_left)
    canvas.panel(box, theme.PANEL, 14)
    canvas.text(tint.title, (box.left + 12, box.centery), 19, fit=114)
    for number, (colour, label) in enumerate(zip(tint.colours, tint.labels, strict=True)):
        swatch = FRect(box.left + 132 + 36 * number, box.top + 8, 34, 14)
        canvas.panel(swatch, colour, 3)
        if label:
            canvas.text(label, (swatch.centerx, box.bottom - 12), 16, theme.MUTED, "center", fit=35)


class DyedWardrobe(Wardrobe):
    """A look beyond the plain ones is the lightest sheep, dyed in a colour of the vat."""

    def __init__(self, tile: int) -> None:
        super().__init__(tile)
        self.vat: list[theme.Colour] = []

    def __missing__(self, look: int) -> Surface:
        dye, plain = divmod(look, LOOKS_IN_ALL)
        if not dye:
            return super().__missing__(look)
        picture = self[plain].copy()
        picture.fill(self.vat[dye - 1], special_flags=pygame.BLEND_RGB_MULT)
        return self.hang(look, picture)


class TintedFlock(FlockView):
    wardrobe: DyedWardrobe = DyedWardrobe(1)
    tint: Tint | None = None

    def refresh(self) -> None:
        self.tint = None  # it was for the sheep as they were
        super().refresh()

    def row_of(self, sheep_id: int) -> int | None:
        rows = np.flatnonzero(self.sheep["id"] == sheep_id)
        return int(rows[0]) if len(rows) else None

    def _pictures(self, seen: np.ndarray) -> Iterable[Surface]:
        if self.tint is None:
            return super()._pictures(seen)
        vat = self.wardrobe.vat
        vat += [colour for colour in self.tint.colours if colour not in vat]
        dyes = np.array([1 + vat.index(colour) for colour in self.tint.colours])[self.tint.dyes]
        lightest = self._looks(self.camera.tile) % LOOKS_OF_A_SHADE + LOOKS_IN_ALL - LOOKS_OF_A_SHADE
        return map(self.wardrobe.__getitem__, (lightest + dyes * LOOKS_IN_ALL)[seen].tolist())
