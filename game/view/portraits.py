"""Sheep drawn on cards."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.view import sheep_art

Traits = Mapping[str, float]
WARY = 0.6  # above this, a sheep is pictured on its guard


def draw_portrait(canvas: Canvas, feet: Point, size: float, traits: Traits) -> None:
    pose = sheep_art.ALERT if traits.get("wariness", 0) > WARY else sheep_art.CALM
    picture = sheep_art.portrait(round(size * canvas.scale), *sheep_art.genes_shown(traits), pose)
    canvas.place(picture, (feet[0] - size * (sheep_art.FEET.x + 0.12), feet[1] - size * sheep_art.FEET.y), "topleft")


def draw_pen(canvas: Canvas, box: FRect, title: str, sheep: Sequence[Traits], columns: int, size: float) -> None:
    """A titled patch of pasture with sheep in rows."""
    canvas.panel(box, theme.PASTURE)
    canvas.text(title, (box.centerx, box.top + 24), 21, anchor="center", family="display", fit=box.width - 20)
    rows = [sheep[start : start + columns] for start in range(0, len(sheep), columns)]
    for down, row in enumerate(rows):
        feet = box.top + 38 + (box.height - 48) * (down + 0.5) / len(rows) + 0.74 * size
        for across, traits in enumerate(row):
            x = box.centerx + (across - (len(row) - 1) / 2) * (box.width - 16) / columns
            draw_portrait(canvas, (x, feet), size, traits)
    if not sheep:
        canvas.text("None", (box.centerx, box.centery + 14), 22, anchor="center")
