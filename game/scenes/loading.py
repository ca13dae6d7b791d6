"""Shown while the engine compiles, or loads from its cache."""

import gc
from collections.abc import Callable

from pygame import FRect

import sim
from game.scenes.background import Job
from game.scenes.scene import Host, Scene
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import postures, sheep_art
from game.view.wolf_art import Gait, wolf_picture


class Loading(Scene):
    def __init__(self, app: Host, then: Callable[[Host], Scene]) -> None:
        super().__init__(app)
        self.then = then
        self.shown = self.clock = 0.0
        self.engine = Job(lambda progress: sim.warm_up(progress, apart=True))

    def close(self) -> None:
        self.engine.cancel()

    def update(self, seconds: float) -> None:
        self.clock += seconds
        self.shown += (self.engine.fraction - self.shown) * min(1, 3 * seconds)
        if self.engine.done:
            self.engine.result()
            gc.freeze()  # numba leaves so many objects that sweeping them would drop frames.
            self.app.switch(self.then)

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.area.center
        canvas.heading("Skittish", (x, y - 150), 96)
        track = FRect(x - 300, y + 50, 600, 12)
        canvas.bar(track, self.shown, theme.GOLD)
        tile, beat = round(64 * canvas.scale), 0 if self.app.preferences.reduced_motion else int(self.clock * 14)
        lead = track.left + track.width * self.shown
        canvas.place(wolf_picture(tile, Gait.RUN, beat), (lead - 50, y - 2))
        sheep = sheep_art.portrait(tile, sheep_art.Sheep(1, 0.5, 0.6), postures.ALERT + 1 + beat % postures.STEPS)
        canvas.place(sheep, (lead + 90, y + 4))
        canvas.text("Waking the flock", (x, y + 104), 24, anchor="center")
        if self.clock > 2:
            note = "The first launch compiles the simulation for this computer. Later ones take a moment."
            canvas.text(note, (x, y + 144), 19, theme.MUTED, "center")
