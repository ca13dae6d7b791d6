"""The live charts beside the field: numbers, and each trait that the flock varies in."""

from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.charts import chart
from sim.campaign.census import TRAITS, trait_name
from sim.campaign.hunt import Hunt

WIDTH = 236
CAUSES = {"eaten": "Eaten", "starved": "Starved", "old_age": "Old age"}
NO_GENE = 0.5  # what a preset without body genes reports
SHORTEST_SPAN = 30  # seconds


def draw_side_panel(canvas: Canvas, hunt: Hunt) -> None:
    panel = canvas.area.move_to(width=WIDTH, right=canvas.area.right)
    samples = hunt.trend.samples
    now, span = samples[-1], max(samples[-1].tick, hunt.ticks_in(SHORTEST_SPAN))
    row = FRect(panel.left + 16, 10, WIDTH - 32, 104)

    def titled(name: str, value: str, colour: theme.Colour) -> FRect:
        canvas.text(name, (row.left, row.top + 17), 18, fit=row.width - 62)
        canvas.text(value, (row.right, row.top + 17), 19, colour, "midright", family="display", fit=58)
        well = FRect(row.left, row.top + 34, row.width, row.height - 38)
        row.move_ip(0, row.height)
        return well

    most = 1.1 * max(max(sample.sheep, 1) for sample in samples)
    well = titled("Sheep", f"{now.sheep:,}", theme.TEXT)
    chart(canvas, well, [(sample.tick, sample.sheep) for sample in samples], span, most, theme.TEXT)
    if most_wolves := max(sample.wolves for sample in samples):
        well = titled("Other wolves", f"{now.wolves:,}", theme.ORANGE)
        chart(canvas, well, [(sample.tick, sample.wolves) for sample in samples], span, most_wolves + 1, theme.ORANGE)
    for trait in TRAITS:
        points = [(sample.tick, sample.means[trait]) for sample in samples if sample.means]
        if any(mean != NO_GENE for _, mean in points) and row.bottom < panel.bottom - 170:
            colour = theme.TRAIT_COLOURS[trait]
            chart(canvas, titled(trait_name(trait), f"{points[-1][1]:.0%}", colour), points, span, 1, colour)

    canvas.text("start", (row.left, row.top + 10), 16, theme.MUTED)
    canvas.text("now", (row.right, row.top + 10), 16, theme.MUTED, "midright")
    for line, (cause, name) in enumerate(CAUSES.items()):
        canvas.text(name, (row.left, row.top + 56 + 32 * line), 18)
        canvas.text(f"{hunt.world.deaths[cause]:,}", (row.right, row.top + 56 + 32 * line), 18, theme.MUTED, "midright")
