"""Shown while the engine compiles, or loads from its cache."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.scenes.scene import Host, Scene
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.menu import Nav
from game.ui.preferences import Control
from game.view import postures, sheep_art
from game.view.wolf_art import Gait, wolf_picture

NOTE = "The first launch compiles the simulation for this computer."


def when_ready(app: Host, action: Callable[[], object]) -> None:
    """Do something that needs the engine, now or after a wait that can be called off."""
    if app.engine.ready:
        action()
    else:
        app.push(Waiting(app, action))


def draw_chase(app: Host, canvas: Canvas, at: Point, clock: float, width: float = 600) -> None:
    """The engine's progress, as a wolf that runs along a bar."""
    x, y = at
    track = FRect(x - width / 2, y, width, 12)
    canvas.bar(track, app.engine.shown, theme.GOLD)
    tile, beat = round(64 * canvas.scale), 0 if app.preferences.reduced_motion else int(clock * 14)
    lead = track.left + track.width * app.engine.shown
    canvas.place(wolf_picture(tile, Gait.RUN, beat), (lead - 50, y - 52))
    sheep = sheep_art.portrait(tile, sheep_art.Sheep(1, 0.5, 0.6), postures.ALERT + 1 + beat % postures.STEPS)
    canvas.place(sheep, (lead + 90, y - 46))
    canvas.text("Waking the flock", (x, y + 54), 24, anchor="center")
    if app.engine.compiling:
        canvas.text(NOTE, (x, y + 94), 19, theme.MUTED, "center", fit=width + 160)


class Waiting(Scene):
    def __init__(self, app: Host, action: Callable[[], object]) -> None:
        super().__init__(app)
        self.action = action
        self.clock = 0.0

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if nav is Nav.BACK and len(self.app.scenes) > 1:
            self.app.pop()

    def update(self, seconds: float) -> None:
        self.clock += seconds
        if self.app.engine.ready:
            self.app.pop()
            self.action()

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.area.center
        canvas.surface.fill(theme.NIGHT)
        canvas.heading("Skittish", (x, y - 150), 96)
        draw_chase(self.app, canvas, (x, y + 50), self.clock)
        if len(self.app.scenes) > 1:
            canvas.text(
                "Your choice opens once that is done. Escape goes back.", (x, y + 176), 19, theme.MUTED, "center"
            )


class Loading(Waiting):
    """The window's first scene. `early` has the next come while the engine compiles, for one that can do without."""

    def __init__(self, app: Host, then: Callable[[Host], Scene], *, early: bool = False) -> None:
        super().__init__(app, lambda: Host.switch(app, then))  # The app's own `switch` would wait for the engine.
        self.early = early
        app.engine.start()

    def update(self, seconds: float) -> None:
        if self.early and self.app.engine.compiling:
            self.action()
        else:
            super().update(seconds)
