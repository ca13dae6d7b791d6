"""The card shown at each dawn."""

from collections.abc import Callable

from pygame import FRect

from game.app import App
from game.scenes.scene import MenuScene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_pen
from sim.campaign import rules
from sim.campaign.nights import Campaign


class DawnCard(MenuScene):
    width = 1080

    def __init__(self, app: App, campaign: Campaign, onward: Callable[[], None]) -> None:
        assert campaign.progress.dawn
        self.dawn = campaign.progress.dawn
        self.onward = onward
        label = "See what you made" if self.dawn.night == rules.NIGHTS else "Sleep until dusk"
        super().__init__(app, f"Dawn {self.dawn.night}", [Row(label, onward)], horizontal=True)

    def back(self) -> None:
        self.onward()

    def draw(self, canvas: Canvas) -> None:
        dawn, room = self.dawn, self.draw_card(canvas, 670)
        pen = room.move_to(width=room.width / 2 - 8, height=250)
        draw_pen(canvas, pen, f"You ate {dawn.eaten.count}", dawn.eaten.portraits, 4, 72)
        draw_pen(
            canvas, pen.move_to(right=room.right), f"{dawn.survivors.count} lived", dawn.survivors.portraits, 4, 72
        )
        canvas.text(dawn.prey, (room.centerx, pen.bottom + 24), 19, theme.MUTED, "center", fit=room.width)

        line = FRect(room.left + 56, pen.bottom + 56, room.width - 56, 60)
        findings = (
            ("sparkle", dawn.change, theme.GOLD),
            ("heart", dawn.courtship, theme.TEXT),
            ("bone", dawn.toll, theme.TEXT),
        )
        for icon, sentence, colour in findings:
            canvas.icon(icon, (room.left + 24, line.centery), 36)
            canvas.text(sentence, line.midleft, 23, colour, fit=line.width)
            line.move_ip(0, line.height)
        self.draw_buttons(canvas, room)
