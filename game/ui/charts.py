"""A line chart, small enough for a side panel."""

from collections.abc import Sequence

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.theme import Colour


def chart(canvas: Canvas, box: FRect, points: Sequence[Point], last_x: float, top_y: float, colour: Colour) -> None:
    """Both axes start at zero. A rule marks the first value and a dot the latest."""
    inner = box.inflate(-12, -8)
    line = [(inner.left + inner.width * x / last_x, inner.bottom - inner.height * y / top_y) for x, y in points]
    canvas.panel(box, theme.WELL, 6)
    canvas.panel(inner.move_to(top=line[0][1], height=1.4), theme.RULE, 0)
    if len(line) > 1:
        canvas.line(line, colour)
    canvas.dot(line[-1], 3.5, colour)
