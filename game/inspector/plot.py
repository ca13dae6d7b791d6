"""A chart over time, with labelled axes."""

import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Color, FRect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.marks import draw_mark
from game.ui.theme import Colour

LABEL = 19
LEFT, FOOT = 58, 28
MARK_SPACING = 90


def round_up(value: float) -> float:
    """The next number whose half is round too."""
    power = 10 ** math.floor(math.log10(max(value, 2)))
    return float(next(step * power for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= max(value, 2)))


class Plot:
    def __init__(
        self,
        canvas: Canvas,
        box: FRect,
        minutes: np.ndarray,
        span: tuple[float, float],
        show: str = "{:,.0f}",
        *,
        timed: bool = True,
    ) -> None:
        self.canvas, self.minutes, (self.low, self.high) = canvas, minutes, span
        self.well = well = FRect(box.left + LEFT, box.top + 8, box.width - LEFT, box.height - FOOT * timed - 8)
        self.first = math.floor(minutes[0])
        self.length = max(1, math.ceil(minutes[-1] - self.first))
        canvas.panel(well, theme.WELL, 4)
        for value in np.linspace(self.low, self.high, 3 if well.height > 3 * LABEL else 2).tolist():
            y = self._ys(np.array(value))
            canvas.panel(well.move_to(top=float(y), height=1.2), theme.RULE, 0)
            label = show.format(value).replace("-", "−")
            canvas.text(label, (well.left - 5, float(y)), LABEL, theme.MUTED, "midright", fit=LEFT - 5)
        if timed:
            self._draw_time_axis()

    def _draw_time_axis(self) -> None:
        canvas, well = self.canvas, self.well
        foot, room = well.bottom + 18, well.width / 3 - 4
        canvas.text(f"{self.first:,}", (well.left, foot), LABEL, theme.MUTED, fit=room)
        canvas.text("minutes", (well.centerx, foot), LABEL, theme.MUTED, "center", fit=room + 8)
        canvas.text(f"{self.first + self.length:,}", (well.right, foot), LABEL, theme.MUTED, "midright", fit=room)

    def line(self, values: np.ndarray, colour: Colour, *, alone: bool = False) -> None:
        """With its colour's mark at its end, and unless it is alone, every so often back from there."""
        points = self.points(self.minutes, values)
        if len(points) > 1:
            pygame.draw.lines(self.canvas.surface, colour, False, self._pixels(points), round(3 * self.canvas.scale))
        marked = math.inf
        for x, y in reversed(points):
            if x < marked - MARK_SPACING:
                draw_mark(self.canvas, (x, y), colour, 5 if alone else 8)
                marked = -math.inf if alone else x

    def band(self, lows: np.ndarray, highs: np.ndarray, colour: Colour, strength: float = 1) -> None:
        outline = self.points(self.minutes, lows) + self.points(self.minutes, highs)[::-1]
        if len(outline) > 2:
            pygame.draw.polygon(self.canvas.surface, Color(theme.WELL).lerp(colour, strength), self._pixels(outline))

    def scatter(self, minutes: np.ndarray, values: np.ndarray) -> None:
        side = max(2, round(2.6 * self.canvas.scale))
        mark = pygame.Surface((side, side))
        mark.fill(theme.VERMILION)
        centres = self._pixels(self.points(minutes, values))
        self.canvas.surface.fblits([(mark, (x - side / 2, y - side / 2)) for x, y in centres])

    def points(self, minutes: np.ndarray, values: np.ndarray) -> list[Point]:
        known = ~np.isnan(values)
        xs = self.well.left + self.well.width * np.clip((minutes[known] - self.first) / self.length, 0, 1)
        return list(zip(xs.tolist(), self._ys(values[known]).tolist(), strict=True))

    def _ys(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(
            self.well.bottom - self.well.height * np.clip((values - self.low) / (self.high - self.low), 0, 1)
        )

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        scale = self.canvas.scale
        return [(x * scale, y * scale) for x, y in points]
