"""The field guide: every breed that the player has made, and a hint at each that they have not."""

import pygame
from pygame import FRect

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view.portraits import draw_portrait
from sim.campaign import breeds, lands
from sim.study.wording import listed

COLUMNS = 6
PLAIN_BODY = {"legs": 0.3, "ears": 0.3, "horns": 0.15}


class FieldGuide(MenuScene):
    width = 1200

    def __init__(self, app: Host) -> None:
        self.guide = app.profile.guide
        self.found = self.guide.breeds
        rows = [*(Row(breed.name, lambda: None) for breed in breeds.ROWS), Row("Back", app.pop)]
        super().__init__(app, f"Field guide: {len(self.found)} of {len(breeds.ROWS)} breeds", rows, horizontal=True)

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        for _ in range(self._steps(nav)):
            super().handle(event, control, nav)

    def _steps(self, nav: Nav | None) -> int:
        """Up and down go by whole rows of the grid, and then to Back."""
        index, last = self.menu.index, len(breeds.ROWS)
        room = {Nav.DOWN: last - index, Nav.UP: index + 1 if index < last else 1}.get(nav or Nav.ACCEPT, 1)
        return max(1, min(COLUMNS, room))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 696)
        first = FRect(room.left, room.top, room.width / COLUMNS, 192)
        boxes = [
            first.move(first.width * (n % COLUMNS), first.height * (n // COLUMNS)) for n in range(len(breeds.ROWS))
        ]
        for n, (breed, box) in enumerate(zip(breeds.ROWS, boxes, strict=True)):
            self._draw_plate(canvas, breed, box.inflate(-10, -10), focused=n == self.menu.index)
        if self.menu.index < len(breeds.ROWS):
            for row, (line, colour) in enumerate(self._entry(breeds.ROWS[self.menu.index])):
                at = (room.centerx, boxes[-1].bottom + 32 + 38 * row)
                canvas.text(line, at, 21, colour, "center", fit=room.width)
        back, focused = FRect(0, 0, 278, 48).move_to(midbottom=room.midbottom), self.menu.index == len(breeds.ROWS)
        canvas.panel(back, theme.GOLD if focused else theme.WELL, 12)
        canvas.text("Back", back.center, 22, theme.NIGHT if focused else theme.TEXT, "center", family="display")
        self.menu.hit_boxes = self.menu.left_arrows = [canvas.pixels(box) for box in (*boxes, back)]

    def _draw_plate(self, canvas: Canvas, breed: breeds.Breed, box: FRect, *, focused: bool) -> None:
        entry = self.found.get(breed.name)
        canvas.panel(box, theme.GOLD if focused else theme.RULE, 16)
        canvas.panel(box.inflate(-6, -6), theme.PASTURE if entry else theme.NIGHT, 13)
        if entry:
            draw_portrait(canvas, (box.centerx, box.bottom - 48), 84, entry.mean, breed.posture)
        else:
            shape = PLAIN_BODY | {mark.figure: mark.limit for mark in breed.marks}
            draw_portrait(canvas, (box.centerx, box.bottom - 48), 84, shape, breed.posture, silhouette=True)
        name = breed.name if entry or breed.goal else "Unknown"
        colour = theme.TEXT if entry else theme.MUTED
        canvas.text(name, (box.centerx, box.bottom - 24), 20, colour, "center", family="display", fit=box.width - 20)

    def _entry(self, breed: breeds.Breed) -> list[tuple[str, theme.Colour]]:
        entry, marks = self.found.get(breed.name), f"Known by: {listed([str(mark) for mark in breed.marks])}."
        prize = (
            "You met this goal, and opened"
            if breed.name in self.guide.goals_met
            else "Win with it as your goal to open"
        )
        opens = [f"{prize} {land.name.lower()}." for land in lands.opened_by(breed.name)]
        if not entry:
            return [(breed.hint, theme.GOLD), (" ".join([marks, *opens]) if breed.goal else "", theme.TEXT)]
        made = f"First bred on {entry.day}: {entry.land.lower()}, seed {entry.seed}."
        return [(breed.nature, theme.GOLD), (" ".join([marks, *opens]), theme.TEXT), (made, theme.MUTED)]
