"""The card shown at each dawn."""

from collections.abc import Callable

from pygame import FRect

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from sim.campaign.census import Census
from sim.campaign.nights import Campaign
from sim.study.wording import largest

TRAITS_SHOWN = 4


class DawnCard(MenuScene):
    width = 1080
    interrupts_play = True

    def __init__(self, app: Host, campaign: Campaign, onward: Callable[[], None]) -> None:
        assert campaign.progress.dawn
        self.dawn = campaign.progress.dawn
        self.onward = onward
        label = "See what you made" if campaign.at_final_dawn else "Sleep until dusk"
        super().__init__(app, f"Dawn {self.dawn.night}", [Row(label, onward)], horizontal=True)

    def back(self) -> None:
        self.onward()

    def draw(self, canvas: Canvas) -> None:
        dawn, room = self.dawn, self.draw_card(canvas, 680)
        pen = room.move_to(width=room.width / 2 - 8, height=258)
        differences = dawn.survivors.change_from(dawn.eaten) or dawn.survivors.change_from(dawn.founders)
        traits = largest(differences, TRAITS_SHOWN)
        draw_group(canvas, pen, f"You ate {dawn.eaten.count}", dawn.eaten, traits)
        draw_group(canvas, pen.move_to(right=room.right), f"{dawn.survivors.count} lived", dawn.survivors, traits)
        line = FRect(room.left + 56, pen.bottom + 48, room.width - 56, 50)
        findings = {"paw": dawn.prey, "sparkle": dawn.change, "heart": dawn.courtship, "bone": dawn.toll}
        for icon, sentence in findings.items():
            canvas.icon(icon, (room.left + 24, line.centery), 34)
            canvas.text(sentence, line.midleft, 23, theme.GOLD if icon == "sparkle" else theme.TEXT, fit=line.width)
            line.move_ip(0, line.height)
        self.draw_buttons(canvas, room)


def draw_group(canvas: Canvas, pen: FRect, title: str, group: Census, traits: list[str]) -> None:
    draw_pen(canvas, pen, title, group.portraits, 4, 63)
    means = "  ·  ".join(f"{trait} {group.mean[trait]:.0%}" for trait in traits if trait in group.mean)
    canvas.text(means, (pen.centerx, pen.bottom + 20), 19, theme.MUTED, "center", fit=pen.width)
