"""A shape for each colour of a chart, so that no line is known by its colour alone."""

from pygame import Vector2

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.theme import Colour

# The corners of a regular polygon, and how far it is turned from pointing up.
SHAPES: dict[Colour, tuple[int, float]] = {
    theme.TEXT: (16, 0),
    theme.ORANGE: (3, 0),
    theme.SKY: (4, 45),
    theme.GREEN: (4, 0),
    theme.YELLOW: (3, 180),
    theme.PURPLE: (3, 90),
    theme.VERMILION: (3, 270),
}


def draw_mark(canvas: Canvas, at: Point, colour: Colour, radius: float = 9) -> None:
    corners, turn = SHAPES.get(colour, SHAPES[theme.TEXT])
    spoke = Vector2(0, -radius * (0.8 if corners > 4 else 1))
    canvas.polygon([at + spoke.rotate(turn + 360 * n / corners) for n in range(corners)], colour)
