"""A message that waits to be read."""

from collections.abc import Sequence

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.ui.canvas import Canvas
from game.ui.menu import Row


class Notice(MenuScene):
    """Going back chooses the last row."""

    width = 800
    interrupts_play = True

    def __init__(self, app: Host, title: str, message: str, rows: Sequence[Row] = ()) -> None:
        super().__init__(app, title, rows or [Row("OK", app.pop)], horizontal=True)
        self.message = message

    def back(self) -> None:
        self.menu.rows[-1].accept()

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_card(canvas, 320)
        canvas.paragraph(self.message, room.move_to(height=room.height - 70), 23, centred=True)
        self.draw_buttons(canvas, room)
