"""What every kind of hunt shares: a fixed-rate world under the player's commands, the field and its panel."""

from typing import Generic, TypeVar

import numpy as np
import pygame
from pygame import FRect

from game.app import App
from game.controls import on_this_keyboard, zoom_asked
from game.preferences import Control
from game.scenes.pause import Pause
from game.scenes.scene import Scene
from game.study.study import Study
from game.study.subject import Subject
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.menu import Nav, Row
from game.view import hud, side_panel
from game.view.field import Field
from game.view.minimap import draw_minimap
from sim.campaign.hunt import Hunt, player_kills

AnyHunt = TypeVar("AnyHunt", bound=Hunt)
KILL_PAUSE = 0.07


class Play(Scene, Generic[AnyHunt]):
    has_backdrop = True
    shows_pointer = False
    title = "Hunt"  # of its recording

    def __init__(self, app: App, hunt: AnyHunt) -> None:
        super().__init__(app)
        self.hunt = hunt
        self.field = Field(hunt.world, app.audio)
        self.study = Study(app, [Subject.live(self.field)])
        self.study.keeper.record(self.study.subject, self.title)
        self.pace = self.study.pace
        self.was_winded = False

    def pause_rows(self) -> list[Row]:
        """What this kind of hunt adds to the pause menu."""
        return []

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if self.study.handle(event, control):
            return
        escape = nav is Nav.BACK and event.type == pygame.KEYDOWN
        if control is Control.PAUSE or escape or event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.app.push(Pause(self.app, [*self.pause_rows(), self.study.pause_row()]))
        elif steps := zoom_asked(event, control):
            self.field.camera.zoom(steps)
        elif control is Control.CHARTS:
            self.app.preferences.charts ^= True

    def update(self, seconds: float) -> None:
        if self.pace.stepping or not self.pace.held:
            self.advance(0 if self.pace.held else seconds)
        self.field.focus = self.study.followed
        self.field.update(seconds, self.app.preferences.reduced_motion)
        self.study.update(seconds)
        self.shows_pointer = self.study.pointing
        winded = bool(self.hunt.world.player.winded)
        if winded and not self.was_winded:
            self.app.audio.play("pant")
        self.was_winded = winded

    def advance(self, seconds: float) -> None:
        self.pace.spend(seconds, self.hunt.world, self.play)

    def play(self, substeps: int) -> None:
        for _ in range(substeps):
            if not self.hunt.running:
                return
            events = self.hunt.substep(self.app.controls.command())
            self.field.notice(events)
            for kill in player_kills(events):
                self.on_kill(kill)

    def on_kill(self, kill: np.void) -> None:
        if not (self.app.preferences.reduced_motion or self.pace.held):
            self.pace.linger(KILL_PAUSE * self.hunt.substeps_per_second)

    def close(self) -> None:
        self.study.close()

    @property
    def charts_shown(self) -> bool:
        """A wide card would cut the charts in half, but they can be studied while paused."""
        return self.app.preferences.charts and not self.study.page and isinstance(self.app.scene, Play | Pause)

    def viewport(self, canvas: Canvas) -> FRect:
        return canvas.area.move_to(width=canvas.area.width - side_panel.WIDTH * self.charts_shown - self.study.width)

    def draw_field(self, canvas: Canvas) -> None:
        self.field.draw(canvas, canvas.pixels(self.viewport(canvas)))

    def backdrop(self, canvas: Canvas) -> None:
        self.study.dye(self.study.subject)
        self.draw_field(canvas)
        self.study.draw_on_field(canvas, self.study.subject, (hud.MARGIN, 160))
        self.study.draw(canvas)
        if self.charts_shown:
            side_panel.draw_side_panel(canvas, self.hunt)

    def draw_gauges(self, canvas: Canvas, stamina_slot: int) -> None:
        player, field = self.hunt.world.player, self.viewport(canvas)
        label, colour = ("Winded", theme.MUTED) if player.winded else ("Breath", theme.SKY)
        hud.gauge(canvas, stamina_slot, "paw", label, player.stamina, colour)
        if player.stamina < 1:  # again beneath the wolf, which is where the eyes are in a chase
            x, y = self.field.camera.project(float(player.x), float(player.y) + 0.85)
            canvas.bar(FRect(0, 0, 52, 6).move_to(center=(x / canvas.scale, y / canvas.scale)), player.stamina, colour)
        if not self.study.page:
            draw_minimap(canvas, self.field, (field.right - hud.MARGIN - 4, field.bottom - hud.MARGIN - 4))
        notes = [self.pace.label] * (self.pace.speed != 1 or self.pace.held) + ["Muted"] * self.app.preferences.muted
        for slot, note in enumerate(notes):
            hud.note(canvas, field, slot, note)

    def draw_prompt(self, canvas: Canvas, text: str) -> None:
        """Nothing while a page is open, when there is enough to read."""
        if self.pace.held:
            text = on_this_keyboard("Time stands still. [H] lets it go on, and [N] steps by one tick.")
        if text and not self.study.page:
            hud.prompt(canvas, self.viewport(canvas), text)
