"""A message that waits to be read."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.scenes.scene import MenuScene
from game.ui.canvas import Canvas
from game.ui.menu import Row

if TYPE_CHECKING:
    from game.app import App


class Notice(MenuScene):
    """Going back chooses the last row."""

    width = 800

    def __init__(self, app: "App", title: str, message: str, rows: Sequence[Row] = ()) -> None:
        super().__init__(app, title, rows or [Row("OK", app.pop)], horizontal=True)
        self.message = message

    def back(self) -> None:
        self.menu.rows[-1].accept()

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 320)
        canvas.paragraph(self.message, room.move_to(height=room.height - 70), 23, centred=True)
        self.draw_buttons(canvas, room)
