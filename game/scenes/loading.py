"""Shown while the engine compiles, or loads from its cache."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pygame import FRect

import sim
from game.app import App
from game.scenes.scene import Scene
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import sheep_art
from game.view.wolf_art import Gait, wolf_picture

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's, this thread does not hold up the exit when the player closes the window."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Loading(Scene):
    def __init__(self, app: App, then: Callable[[App], Scene]) -> None:
        super().__init__(app)
        self.then = then
        self.fraction = self.shown = self.clock = 0.0
        self.engine = in_background(lambda: sim.warm_up(self._advance))

    def _advance(self, fraction: float) -> None:
        self.fraction = fraction

    def update(self, seconds: float) -> None:
        self.clock += seconds
        self.shown += (self.fraction - self.shown) * min(1, 3 * seconds)
        if self.engine.done():
            self.engine.result()
            self.app.switch(self.then)

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.area.center
        canvas.heading("Skittish", (x, y - 150), 96)
        track = FRect(x - 300, y + 50, 600, 12)
        canvas.bar(track, self.shown, theme.GOLD)
        tile, beat = round(64 * canvas.scale), 0 if self.app.preferences.reduced_motion else int(self.clock * 14)
        lead = track.left + track.width * self.shown
        canvas.place(wolf_picture(tile, Gait.RUN, beat), (lead - 50, y - 2))
        sheep = sheep_art.portrait(tile, 1, 0.5, 0.6, sheep_art.ALERT + 1 + beat % sheep_art.STEPS)
        canvas.place(sheep, (lead + 90, y + 4))
        canvas.text("Waking the flock", (x, y + 104), 24, anchor="center")
        if self.clock > 2:
            note = "The first launch compiles the simulation for this computer. Later ones take a moment."
            canvas.text(note, (x, y + 144), 19, theme.MUTED, "center")
