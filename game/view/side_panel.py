"""The live charts beside the field: numbers, and each trait that the flock varies in."""

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.charts import chart
from sim.campaign.hunt import Hunt
from sim.model.traits import TRAIT_TABLE, headline_traits

WIDTH = 236
CAUSES = {"eaten": "Eaten", "starved": "Starved", "old_age": "Old age"}
SHORTEST_SPAN = 30  # seconds
SHORTEST_ROW, TALLEST_ROW, FOOT = 60, 104, 150


def draw_side_panel(canvas: Canvas, hunt: Hunt) -> None:
    panel = canvas.area.move_to(width=WIDTH, right=canvas.area.right)
    history = hunt.history
    span = max(history["tick"][-1], hunt.ticks_in(SHORTEST_SPAN))
    traits = [TRAIT_TABLE[name] for name in headline_traits(hunt.world.config)]
    most_wolves = history["wolves"].max()
    height = (panel.height - FOOT - 10) // (1 + bool(most_wolves) + len(traits))
    row = FRect(panel.left + 16, 10, WIDTH - 32, min(max(height, SHORTEST_ROW), TALLEST_ROW))

    def titled(name: str, value: str, colour: theme.Colour) -> FRect:
        canvas.text(name, (row.left, row.top + 17), 18, fit=row.width - 62)
        canvas.text(value, (row.right, row.top + 17), 19, colour, "midright", family="display", fit=58)
        well = FRect(row.left, row.top + 34, row.width, row.height - 38)
        row.move_ip(0, row.height)
        return well

    well = titled("Sheep", f"{history['sheep'][-1]:,.0f}", theme.TEXT)
    chart(canvas, well, history.points("sheep"), span, 1.1 * max(history["sheep"].max(), 1), theme.TEXT)
    if most_wolves:
        well = titled("Other wolves", f"{history['wolves'][-1]:,.0f}", theme.ORANGE)
        chart(canvas, well, history.points("wolves"), span, most_wolves + 1, theme.ORANGE)
    for trait in traits:
        points = history.points(trait.name)
        if points and row.bottom <= panel.bottom - FOOT:
            well = titled(trait.noun.capitalize(), f"{points[-1][1]:.0%}", trait.colour)
            chart(canvas, well, points, span, 1, trait.colour)

    canvas.text("start", (row.left, row.top + 10), 16, theme.MUTED)
    canvas.text("now", (row.right, row.top + 10), 16, theme.MUTED, "midright")
    for line, (cause, name) in enumerate(CAUSES.items()):
        canvas.text(name, (row.left, row.top + 56 + 32 * line), 18)
        canvas.text(f"{hunt.world.deaths[cause]:,}", (row.right, row.top + 56 + 32 * line), 18, theme.MUTED, "midright")
