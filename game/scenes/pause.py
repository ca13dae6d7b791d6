"""The pause menu."""

from collections.abc import Sequence

import pygame

from game.scenes.menu_scene import MenuScene
from game.scenes.scene import Host
from game.scenes.settings import Settings
from game.ui.menu import Nav, Row
from game.ui.preferences import Control


class Pause(MenuScene):
    width = 480

    def __init__(self, app: Host, extra_rows: Sequence[Row]) -> None:
        rows = [
            Row("Resume", app.pop),
            *extra_rows,
            Row("Settings", lambda: app.push(Settings(app))),
            Row("Quit to title", app.go_home),
            Row("Quit game", app.quit),
        ]
        super().__init__(app, "Paused", rows)

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        super().handle(event, control, Nav.BACK if control is Control.PAUSE and not nav else nav)
