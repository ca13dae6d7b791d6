"""The card shown at each dawn: what the pack has learned from the night, and a choice of gifts."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.scenes.menu_scene import MenuScene
from game.scenes.pause import Pause
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.portraits import draw_portrait
from sim.campaign.dawn import answers_sentence, prey_sentence, ways
from sim.campaign.gifts import Gift
from sim.campaign.nights import Campaign
from sim.campaign.openings import ANSWERS

VICTIMS_SHOWN = 6


class DawnCard(MenuScene):
    width = 1160
    interrupts_play = has_backdrop = True

    def __init__(self, app: Host, campaign: Campaign, onward: Callable[[Gift | None], None]) -> None:
        self.campaign, self.gifts = campaign, campaign.offer()
        self.habits = ways(campaign.shadow(), campaign.world.config)
        self.prey = [tell(campaign.progress.victims) for tell in (answers_sentence, prey_sentence)]
        rows = [Row(gift.name, partial(onward, gift)) for gift in self.gifts] or [Row("Sleep", partial(onward, None))]
        super().__init__(app, f"Dawn {campaign.progress.night}", rows, horizontal=True)

    def back(self) -> None:
        self.app.push(Pause(self.app, []))

    def draw(self, canvas: Canvas) -> None:
        room, victims = self.draw_card(canvas, 690, dim=False), self.campaign.progress.victims
        pen = FRect(room.left, room.top, 470, 96)
        canvas.panel(pen, theme.PASTURE)
        shown = victims[:: max(1, len(victims) // VICTIMS_SHOWN)][:VICTIMS_SHOWN]
        for n, victim in enumerate(shown):
            draw_portrait(canvas, (pen.centerx + 76 * (n - (len(shown) - 1) / 2), pen.bottom - 16), 46, victim.traits)
        left, width = pen.right + 24, room.right - pen.right - 24
        canvas.heading(f"You ate {len(victims)}", (left, pen.top + 16), 28, anchor="midleft")
        for row, (sentence, colour) in enumerate(zip(self.prey, (theme.TEXT, theme.GOLD), strict=True)):
            canvas.text(sentence, (left, pen.top + 52 + 30 * row), 20, colour, fit=width)

        pack = FRect(room.left, pen.bottom + 14, room.width, 108)
        canvas.panel(pack, theme.WELL)
        canvas.icon("howl", (pack.left + 56, pack.centery), 68)
        left, width = pack.left + 110, pack.width - 130
        canvas.heading("Your pack copies you", (left, pack.top + 30), 26, theme.GOLD, "midleft")
        words = f"All season it will hunt as you did: it {self.habits}.\nThe sheep that get away will have the lambs."
        canvas.paragraph(words, FRect(left, pack.top + 50, width, 56), 21)

        if not self.gifts:
            self.draw_buttons(canvas, room)
            return
        canvas.heading("Choose a gift for your line", (room.left + 6, pack.bottom + 30), 24, anchor="midleft")
        canvas.text(self._flock_tonight(), (room.right - 6, pack.bottom + 30), 19, theme.MUTED, "midright", fit=720)
        self._draw_gifts(canvas, FRect(room.left, pack.bottom + 56, room.width, room.bottom - pack.bottom - 56))

    def _flock_tonight(self) -> str:
        flock = self.campaign.flock.mean
        shares = [f"{flock[habit]:.0%} {answer.verb}" for habit, answer in ANSWERS.items() if habit in flock]
        return f"Tonight’s flock, as born: {', '.join(shares)}"

    def _draw_gifts(self, canvas: Canvas, box: FRect) -> None:
        slot = box.move_to(width=box.width / len(self.gifts))
        cards = [slot.move(slot.width * n, 0).inflate(-12, 0) for n in range(len(self.gifts))]
        for n, (gift, card) in enumerate(zip(self.gifts, cards, strict=True)):
            canvas.panel(card, theme.GOLD if n == self.menu.index else theme.RULE, 16)
            canvas.panel(card.inflate(-6, -6), theme.NIGHT, 13)
            canvas.icon(gift.icon, (card.centerx, card.top + 94), 58)
            if gift.goal and gift.goal == self.campaign.progress.goal:
                canvas.text("Your goal", (card.right - 16, card.top + 76), 18, theme.GREEN, "midright", fit=120)
            words = FRect(card.left + 16, card.top + 130, card.width - 32, 92)
            canvas.paragraph(gift.does, words, 22, centred=True)
            canvas.paragraph(gift.breeds, words.move_to(top=words.bottom, height=66), 19, theme.MUTED, centred=True)
        self.menu.draw(canvas, box.move_to(height=54))
        self.menu.hit_boxes = [canvas.pixels(card) for card in cards]
