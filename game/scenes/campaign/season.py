"""A season in time-lapse. It is played at once on another thread, and a twin of it is shown."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pygame
from pygame import FRect

from game.scenes.background import Job
from game.scenes.campaign.flock_pictures import Lineup, draw_figures
from game.scenes.scene import Host, Scene
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Nav
from game.ui.preferences import Control
from game.view.field import Field
from sim.campaign.census import Census
from sim.campaign.season import Season
from sim.campaign.verdict import Verdict

SECONDS = 8
UNSKIPPABLE_SECONDS = 0.4  # So that one press too many at dawn does not skip it.
MOST_TICKS_IN_A_FRAME = 30
CENSUS_SECONDS = 0.1
SETTLING_SECONDS = 0.8  # The field draws most of its new pictures then, so the line of sheep waits with its own.
ZOOM = -1

Judging = Job[Verdict] | None


class SeasonLapse(Scene):
    has_backdrop = True

    def __init__(self, app: Host, season: Season, onward: Callable[[Season, Judging], None]) -> None:
        super().__init__(app)
        self.season, self.onward = season, onward
        self.shown = season.start()
        self.playing = Job(season.play)
        self.judging: Judging = None
        self.field = Field(self.shown.world, app.audio, silent=True)
        self.field.watching = True
        self.field.camera.zoom(ZOOM)
        self.field.focus = complex(self.field.camera.x, self.field.camera.y)
        self.flock, self.lineup = season.before, Lineup(season.before, 5)
        self.first_generation = self.generation = self._mean_generation()
        self.clock = self._counted_at = 0.0
        self.skipped = False
        self._thread = ThreadPoolExecutor(1, "twin")  # It plays a frame's ticks while the frame before is drawn.
        self.showing = self._thread.submit(self.shown.run, 0)
        app.audio.play("birds")

    def _mean_generation(self) -> float:
        sheep = self.shown.world.sheep
        return float(sheep["generation"].mean()) if len(sheep) else 0

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        asked = nav in (Nav.ACCEPT, Nav.BACK) or event.type == pygame.MOUSEBUTTONDOWN
        self.skipped |= asked and self.clock > UNSKIPPABLE_SECONDS

    def update(self, seconds: float) -> None:
        self.clock += seconds
        shown, played = self.shown, self.playing.done
        if played and not self.judging and self.playing.result().after.count:
            self.judging = Job(self.season.judge)
        if played and (self.skipped or self.clock >= SECONDS):
            judging, self.judging = self.judging, None
            self.onward(self.season, judging)
            return
        if self.showing.done():  # Or else the last picture stands for another frame.
            self.showing.result()
            self._look(seconds)
            due = shown.began + math.ceil(self.season.ticks * self.clock / SECONDS) - shown.world.tick
            self.showing = self._thread.submit(shown.run, min(due, MOST_TICKS_IN_A_FRAME))

    def _look(self, seconds: float) -> None:
        if self.clock - self._counted_at >= CENSUS_SECONDS:
            self._counted_at, self.flock = self.clock, Census.of(self.shown.world)
            self.generation = max(self.generation, self._mean_generation())
        elif self.clock > SETTLING_SECONDS:
            self.lineup.approach(self.flock)
        if not self.app.preferences.reduced_motion:
            self.field.update(seconds, reduced_motion=True)

    def close(self) -> None:
        self._thread.shutdown(wait=False)
        self.playing.cancel()
        if self.judging:
            self.judging.cancel()

    def covers(self, canvas: Canvas) -> pygame.Rect:
        self.field.camera.frame(canvas.pixels(self._strip(canvas)))
        return self.field.camera.view

    def backdrop(self, canvas: Canvas) -> None:
        self.field.draw(canvas, canvas.pixels(self._strip(canvas)), daylight=1)

    def _strip(self, canvas: Canvas) -> FRect:
        return FRect(0, 104, canvas.area.width, canvas.area.height - 104 - 236)

    def draw(self, canvas: Canvas) -> None:
        area, strip = canvas.area, self._strip(canvas)
        canvas.heading("A season passes", (32, 36), 36, theme.GOLD, "midleft")
        wolves = f"{self.season.wolves} wolves hunt" if self.season.wolves > 1 else "One wolf hunts"
        canvas.text(f"{wolves} as you did. The sheep that get away have the lambs.", (32, 76), 21, fit=800)
        generation = f"Generation {1 + self.generation - self.first_generation:.0f}"
        canvas.heading(generation, (area.right - 32, 36), 30, anchor="midright")
        skip = f"{'A' if self.app.controls.using_gamepad else 'Enter'} skips"
        note = f"{self.flock.count} sheep  ·  {skip}"
        canvas.text(note, (area.right - 32, 76), 19, theme.MUTED, "midright", fit=360)
        passed = self.playing.fraction if self.skipped else self.clock / SECONDS
        canvas.bar(FRect(0, strip.bottom, area.width, 6), passed, theme.GOLD)
        pen = FRect(24, strip.bottom + 26, area.width - 640, 188)
        canvas.panel(pen, theme.PASTURE)
        self.lineup.draw(canvas, pen.inflate(-44, 0).move(-14, 0), 74)
        draw_figures(
            canvas,
            FRect(pen.right + 28, pen.top, 560, pen.height),
            self.flock.mean,
            self.season.before.mean,
            "last night",
        )
