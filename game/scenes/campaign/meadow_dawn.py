"""The last dawn card of a hunt that began in version 1. It gives that card's counts, and names no cause."""

from pygame import FRect

from game.scenes.campaign.flock_pictures import Lineup
from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from sim.campaign.dawn import toll
from sim.campaign.meadow import Group, MeadowDawn
from sim.campaign.openings import label

NAME_WIDTH = 360


class MeadowDawnCard(MenuScene):
    width = 1200

    def __init__(self, app: Host, dawn: MeadowDawn, eaten_by_night: list[int]) -> None:
        super().__init__(app, f"Dawn {dawn.night}, in the meadow", [Row("Back", app.pop)], horizontal=True)
        eaten, alive = f"You ate {dawn.eaten.count}", f"{dawn.survivors.count} alive at dawn"
        self.pens = {eaten: Lineup(dawn.eaten, 4), alive: Lineup(dawn.survivors, 4)}
        groups = {eaten: dawn.eaten, alive: dawn.survivors, "The dawn before": dawn.last_dawn}
        groups["The founders"] = dawn.founders
        traits = list(dawn.taste)
        self.table = [["Mean ± spread", *map(label, traits)]]
        self.table += [[name, *_figures(group, traits)] for name, group in groups.items() if group.count]
        self.table.append(["Correlation with ewes’ ratings", *(f"{dawn.taste[trait]:+.2f}" for trait in traits)])
        nights = ", ".join(map(str, eaten_by_night))
        self.counts = f"That night’s dead: {toll(dawn.deaths)}. Your catch, night by night: {nights}."

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        pen = room.move_to(width=room.width / 2 - 8, height=210)
        for box, (title, lineup) in zip((pen, pen.move_to(right=room.right)), self.pens.items(), strict=True):
            canvas.panel(box, theme.PASTURE)
            canvas.heading(title, (box.centerx, box.top + 28), 26, fit=box.width - 20)
            lineup.draw(canvas, box.inflate(-20, 0).move(0, 20), 72)
        for down, (name, *figures) in enumerate(self.table):
            y, colour = pen.bottom + 30 + 38 * down, theme.TEXT if down else theme.MUTED
            canvas.text(name, (room.left, y), 20, colour, fit=NAME_WIDTH - 14)
            for across, figure in enumerate(figures):
                width = (room.width - NAME_WIDTH) / len(figures)
                canvas.text(figure, (room.left + NAME_WIDTH + width * across, y), 20, colour, fit=width - 14)
        canvas.paragraph(self.counts, FRect(room.left, room.bottom - 120, room.width, 60), 20, centred=True)
        self.draw_buttons(canvas, room)


def _figures(group: Group, traits: list[str]) -> list[str]:
    known = group.mean.keys() & group.spread.keys()
    return [f"{group.mean[trait]:.0%} ± {group.spread[trait]:.0%}" if trait in known else "" for trait in traits]
