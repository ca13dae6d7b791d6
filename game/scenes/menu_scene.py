"""The card that most menus are drawn on."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.scenes.scene import Host, Scene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import is_bite_key
from game.ui.menu import Menu, Nav, Row
from game.ui.preferences import Control


class MenuScene(Scene):
    """A titled card of rows, with the focused row's hint beneath them."""

    width = 680.0
    interrupts_play = False  # Then a bite that comes too late must not dismiss it.

    def __init__(self, app: Host, title: str, rows: Sequence[Row], *, horizontal: bool = False) -> None:
        super().__init__(app)
        self.title = title
        self.menu = Menu(rows, app.audio.play, horizontal=horizontal)

    def back(self) -> None:
        self.app.pop()

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if self.interrupts_play and is_bite_key(event, control):
            return
        if nav is Nav.BACK:
            self.back()
        elif nav:
            self.menu.navigate(nav)
        else:
            self.menu.point(event)

    def inside_card(self, canvas: Canvas, height: float) -> pygame.Rect:
        """Pixels that the card is sure to cover."""
        return canvas.pixels(canvas.centred(self.width, height).inflate(-16, -16))

    def draw_card(self, canvas: Canvas, height: float, *, dim: bool = True) -> FRect:
        """Draw the card and its title, and return the room below the title."""
        if dim:
            canvas.dim()
        card = canvas.centred(self.width, height)
        canvas.card(card)
        canvas.heading(self.title, (card.centerx, card.top + 44), 36, theme.GOLD, fit=card.width - 60)
        return FRect(card.left + 30, card.top + 82, card.width - 60, card.height - 106)

    def draw(self, canvas: Canvas) -> None:
        hint_height = 68 if any(row.hint for row in self.menu.rows) else 0
        rows_height = min(50 * len(self.menu.rows), 590 - hint_height)
        room = self.draw_card(canvas, 106 + rows_height + hint_height)
        self.menu.draw(canvas, room.move_to(height=rows_height), centred=not any(row.value for row in self.menu.rows))
        if self.menu.hint:
            hint = FRect(room.left, room.top + rows_height + 10, room.width, hint_height)
            canvas.paragraph(self.menu.hint, hint, 19, theme.MUTED, centred=True)

    def draw_progress(self, canvas: Canvas, room: FRect, doing: str, fraction: float) -> None:
        canvas.text(doing, (room.centerx, room.centery - 60), 24, anchor="center")
        canvas.bar(FRect(0, 0, 600, 12).move_to(center=room.center), fraction, theme.GOLD)

    def draw_buttons(self, canvas: Canvas, room: FRect) -> None:
        """A horizontal menu, along the foot of the card."""
        strip = FRect(0, 0, min(room.width, 290 * len(self.menu.rows)), 48)
        self.menu.draw(canvas, strip.move_to(midbottom=room.midbottom))
        if self.menu.hint:
            canvas.text(self.menu.hint, (room.centerx, room.bottom - 66), 19, anchor="center", fit=room.width)
