"""One trait on a line from 0 to 100%, as the ending and the shadow's forecast show it."""

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from sim.model.traits import TRAIT_TABLE

NAME_WIDTH = 200


class TraitTrack:
    """Draws the name, the line and the founders' mark, and leaves `figures_width` on the right."""

    def __init__(self, canvas: Canvas, box: FRect, trait: str, founders: float, figures_width: float) -> None:
        self.canvas, self.figures_width = canvas, figures_width
        self.line = FRect(box.left + NAME_WIDTH, box.centery - 3, box.width - NAME_WIDTH - figures_width, 6)
        name = TRAIT_TABLE[trait].noun.capitalize()
        canvas.text(name, (self.line.left - 24, box.centery), 20, anchor="midright", fit=NAME_WIDTH - 30)
        canvas.bar(self.line, 0, theme.WELL)
        draw_founders_mark(canvas, self.at(founders))

    def at(self, mean: float) -> Point:
        return self.line.left + self.line.width * mean, self.line.centery

    def figures(self, text: str, *, clear: bool) -> None:
        colour = theme.GOLD if clear else theme.MUTED
        self.canvas.text(text, (self.line.right + 26, self.line.centery), 20, colour, fit=self.figures_width - 30)


def draw_founders_mark(canvas: Canvas, at: Point) -> None:
    canvas.panel(FRect(0, 0, 4, 28).move_to(center=at), theme.TEXT, 2)
