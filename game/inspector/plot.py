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
from sim.study.wording import figure

LABEL = 19
LEFT, FOOT = 56, 30
MARK_SPACING = 90


def round_up(value: float) -> float:
    """The next number whose half is round too."""
    power = 10 ** math.floor(math.log10(max(value, 2)))
    return float(next(step * power for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= max(value, 2)))


def round_span(values: Sequence[np.ndarray]) -> tuple[float, float]:
    """An axis that holds zero and all of these."""
    known = np.concatenate([each[np.isfinite(each)] for each in values])
    low, high = float(known.min(initial=0)), float(known.max(initial=0))
    unit = 10 ** math.floor(math.log10(max(-low, high) or 1) - 1)
    most = round_up(max(-low, high) / unit) * unit
    return (-most, most) if low < 0 else (0, most)


class Plot:
    """Its time axis ends at `until`, or else at a round number past the last of `ticks`."""

    def __init__(
        self,
        canvas: Canvas,
        box: FRect,
        ticks: np.ndarray,
        span: tuple[float, float],
        show: str = "{:,.0f}",
        *,
        timed: bool = True,
        until: float | None = None,
    ) -> None:
        self.canvas, self.ticks, (self.low, self.high) = canvas, ticks, span
        left = LEFT * canvas.text_scale
        self.well = well = FRect(box.left + left, box.top + 8, box.width - left, box.height - FOOT * timed - 8)
        self.first = math.floor(ticks[0])
        self.length = until or round_up(max(100, ticks[-1] - self.first))
        canvas.panel(well, theme.WELL, 4)
        for value in np.linspace(self.low, self.high, 3 if well.height > 3 * LABEL * canvas.text_scale else 2).tolist():
            y = self._ys(np.array(value))
            canvas.panel(well.move_to(top=float(y), height=1.2), theme.RULE, 0)
            canvas.text(figure(value, show), (well.left - 5, float(y)), LABEL, theme.MUTED, "midright", fit=left - 5)
        if timed:
            foot, last = well.bottom + 18, f"{self.first + self.length:,.0f} ticks"
            used = canvas.text(last, (well.right, foot), LABEL, theme.MUTED, "midright", fit=well.width)
            if well.width - used.width > 80:
                canvas.text(f"{self.first:,}", (well.left, foot), LABEL, theme.MUTED, fit=76)

    def line(self, values: np.ndarray, colour: Colour, *, alone: bool = False, width: float = 3) -> None:
        """With its colour's mark at its end, and unless it is alone, every so often back from there."""
        points = self.points(self.ticks, values)
        self._stroke(points, colour, width)
        marked = math.inf
        for x, y in reversed(points):
            if x < marked - MARK_SPACING:
                draw_mark(self.canvas, (x, y), colour, 2 + width if alone else 8)
                marked = -math.inf if alone else x

    def faint_lines(self, lines: np.ndarray, colour: Colour) -> None:
        """One for each row."""
        scale, faint = self.canvas.scale, Color(theme.WELL).lerp(colour, 0.42)
        points = np.stack(np.broadcast_arrays(self._xs(self.ticks), self._ys(lines)), axis=-1) * scale
        for line, known in zip(points, ~np.isnan(lines), strict=True):
            if len(corners := line[known].tolist()) > 1:
                pygame.draw.lines(self.canvas.surface, faint, False, corners, max(1, round(1.6 * scale)))

    def _stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        if len(points) > 1:
            pixels = max(1, round(width * self.canvas.scale))
            pygame.draw.lines(self.canvas.surface, colour, False, self._pixels(points), pixels)

    def band(self, lows: np.ndarray, highs: np.ndarray, colour: Colour, strength: float = 1) -> None:
        outline = self.points(self.ticks, lows) + self.points(self.ticks, highs)[::-1]
        if len(outline) > 2:
            pygame.draw.polygon(self.canvas.surface, Color(theme.WELL).lerp(colour, strength), self._pixels(outline))

    def scatter(self, ticks: np.ndarray, values: np.ndarray) -> None:
        side = max(2, round(2.6 * self.canvas.scale))
        mark = pygame.Surface((side, side))
        mark.fill(theme.VERMILION)
        centres = self._pixels(self.points(ticks, values))
        self.canvas.surface.fblits([(mark, (x - side / 2, y - side / 2)) for x, y in centres])

    def points(self, ticks: np.ndarray, values: np.ndarray) -> list[Point]:
        known = ~np.isnan(values)
        return list(zip(self._xs(ticks[known]).tolist(), self._ys(values[known]).tolist(), strict=True))

    def _xs(self, ticks: np.ndarray) -> np.ndarray:
        return np.asarray(self.well.left + self.well.width * np.clip((ticks - self.first) / self.length, 0, 1))

    def _ys(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(
            self.well.bottom - self.well.height * np.clip((values - self.low) / (self.high - self.low), 0, 1)
        )

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        scale = self.canvas.scale
        return [(x * scale, y * scale) for x, y in points]
