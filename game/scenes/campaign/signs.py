"""What the signs over a sheep mean: a caption when each is first seen, and a legend for the pause menu."""

import numpy as np
from pygame import FRect

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Row
from game.view.field import Field
from game.view.portraits import draw_portrait
from game.view.postures import BEHAVIOURS
from sim.model.tables.behaviours import BEHAVIOUR_TABLE

# A behaviour's caption, and what it means for a wolf.
SIGNS = {
    "watch": ("Keeping watch", "It notices you from farther."),
    "flee": ("Running", "Long legs go faster."),
    "bleat": ("Warning", "Those near it take fright."),
    "stand": ("Standing firm", "Its horns guard the red arc."),
    "hide": ("Hiding", "In a thicket, it vanishes."),
    "join": ("Huddling", "A crowd can spoil a bite."),
    "court": ("Courting", "A lamb is on the way."),
}
LEARNED = ("idea", "Has just learned", "Its lambs will not inherit it.")
RINGS = "The dashed circle is how far your noise carries. A gold ring marks the sheep that a bite would take."
CAPTION_SECONDS, NEAR = 2.5, 5.5
PICTURED = {"wool": 0.9, "legs": 0.4, "ears": 0.4, "horns": 0.4}


class Captions:
    """Names each behaviour once, on a sheep near the wolf, and one at a time."""

    def __init__(self) -> None:
        self.unseen = list(SIGNS)
        self._sheep, self._sign, self._left = -1, "", 0.0

    def update(self, seconds: float, field: Field) -> None:
        self._left -= seconds
        if self._left > 0 or not self.unseen:
            return
        sheep = field.flock.sheep[(field.gaps_from_wolf() < NEAR) & field.flock.shown]
        for sign in self.unseen:
            if len(rows := np.flatnonzero(sheep["action"] == BEHAVIOUR_TABLE[sign])):
                self._sheep, self._sign, self._left = int(sheep["id"][rows[0]]), sign, CAPTION_SECONDS
                self.unseen.remove(sign)
                return

    def draw(self, canvas: Canvas, field: Field) -> None:
        if self._left > 0 and (row := field.flock.row_of(self._sheep)) is not None:
            place, words = complex(field.flock.places[row]), SIGNS[self._sign][0]
            x, y = field.camera.project(place.real, place.imag - 1.7)
            box = FRect(0, 0, 150, 30).move_to(center=(x / canvas.scale, y / canvas.scale))
            if canvas.area.inflate(0, -260).contains(box):  # clear of the gauges and prompts
                canvas.panel(box, theme.GLASS, 12)
                canvas.text(words, box.center, 18, theme.GOLD, "center", fit=box.width - 12)


class Legend(MenuScene):
    width = 1160

    def __init__(self, app: Host) -> None:
        super().__init__(app, "Reading the flock", [Row("Back", app.pop)], horizontal=True)

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 660)
        first = FRect(room.left, room.top, room.width / 4, 222)
        signs = [(name, BEHAVIOURS[name].mark, *words) for name, words in SIGNS.items()] + [("", *LEARNED)]
        for n, (posture, mark, caption, meaning) in enumerate(signs):
            pen = first.move(first.width * (n % 4), first.height * (n // 4)).inflate(-12, 0).move_to(height=144)
            canvas.panel(pen, theme.PASTURE)
            draw_portrait(canvas, (pen.centerx, pen.bottom - 16), 72, PICTURED, posture)
            if mark:
                canvas.icon(mark, (pen.centerx + 76, pen.top + 34), 40)
            canvas.heading(caption, (pen.centerx, pen.bottom + 20), 22, theme.GOLD, fit=pen.width)
            canvas.text(meaning, (pen.centerx, pen.bottom + 50), 19, anchor="center", fit=pen.width)
        canvas.text(RINGS, (room.centerx, room.bottom - 80), 20, anchor="center", fit=room.width)
        self.draw_buttons(canvas, room)
