"""What every kind of hunt shares: a world under the player's commands, with its gauges and charts."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
import pygame
from pygame import FRect

from game.inspector.subject import Subject
from game.scenes.pause import Pause
from game.scenes.scene import Host
from game.scenes.world import WorldScene
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.controls import on_this_keyboard
from game.ui.menu import Nav
from game.ui.preferences import Control
from game.view import hud, side_panel
from game.view.field import Field
from game.view.minimap import draw_minimap
from sim.campaign.hunt import Hunt
from sim.study.rows import player_kills

AnyHunt = TypeVar("AnyHunt", bound=Hunt)
KILL_PAUSE = 0.07


class HuntScene(WorldScene, Generic[AnyHunt]):
    shows_pointer = False
    title = "Hunt"  # of its recording

    def __init__(self, app: Host, hunt: AnyHunt) -> None:
        super().__init__(app)
        self.hunt = hunt
        self.was_winded = False
        self.meet_world()

    def meet_world(self) -> None:
        """Show and record the hunt's world, in place of any earlier one."""
        self.field = Field(self.hunt.world, self.app.audio)
        self.show([Subject.live(self.field)])
        self.inspector.exports.record(self.inspector.subject, self.title)

    @property
    def steering(self) -> bool:
        return True

    def key_at(self, field: FRect) -> Point:
        return hud.MARGIN, 160

    def handle(self, event: pygame.Event, control: Control | None, nav: Nav | None) -> None:
        if control is Control.CHARTS:
            self.app.preferences.charts ^= True
        else:
            super().handle(event, control, nav)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.shows_pointer = self.inspector.pointing
        winded = bool(self.hunt.world.player.winded)
        if winded and not self.was_winded:
            self.app.audio.play("pant")
        self.was_winded = winded

    def advance(self, seconds: float) -> None:
        if self.pace.stepping or not self.pace.held:
            self.pass_time(0 if self.pace.held else seconds)

    def pass_time(self, seconds: float) -> None:
        """It is not called while time is held, so a subclass's own clocks stop too."""
        self.pace.spend(seconds, self.hunt.world, self.play)

    def play(self, substeps: int) -> None:
        for _ in range(substeps):
            if not self.hunt.running:
                return
            for kill in player_kills(self.hunt.substep(self.app.controls.command())):
                self.on_kill(kill)
            self.after_substep()

    def after_substep(self) -> None: ...

    def on_kill(self, kill: np.void) -> None:
        if not (self.app.preferences.reduced_motion or self.pace.held):
            self.pace.linger(KILL_PAUSE * self.hunt.substeps_per_second)

    @property
    def charts_shown(self) -> bool:
        """A wide card would cut the charts in half, but they can be studied while paused."""
        return self.app.preferences.charts and not self.inspector.page and isinstance(self.app.scene, HuntScene | Pause)

    def viewport(self, canvas: Canvas) -> FRect:
        room = self.room(canvas)
        return room.move_to(width=room.width - side_panel.WIDTH * self.charts_shown)

    def covers(self, canvas: Canvas) -> pygame.Rect:
        self.field.camera.frame(canvas.pixels(self.viewport(canvas)))
        return self.field.camera.view

    def backdrop(self, canvas: Canvas) -> None:
        self.draw_field(canvas, self.inspector.subject, self.viewport(canvas), wolf_away=False)
        self.draw_over_field(canvas)
        self.inspector.draw(canvas)
        if self.charts_shown:
            side_panel.draw_side_panel(canvas, self.hunt)

    def draw_over_field(self, canvas: Canvas) -> None: ...

    def draw_gauges(self, canvas: Canvas, stamina_slot: int) -> None:
        player, field = self.hunt.world.player, self.viewport(canvas)
        label, colour = ("Winded", theme.MUTED) if player.winded else ("Breath", theme.SKY)
        hud.gauge(canvas, stamina_slot, "paw", label, player.stamina, colour)
        if player.stamina < 1:  # again beneath the wolf, which is where the eyes are in a chase
            x, y = self.field.camera.project(float(player.x), float(player.y) + 0.85)
            canvas.bar(FRect(0, 0, 52, 6).move_to(center=(x / canvas.scale, y / canvas.scale)), player.stamina, colour)
        if not self.inspector.page:
            draw_minimap(canvas, self.field, (field.right - hud.MARGIN - 4, field.bottom - hud.MARGIN - 4))
            hud.move_bar(canvas, field, self.field.player, self.app.controls.move_names(self._moves))
        notes = [self.pace.label] * (self.pace.speed != 1 or self.pace.held) + ["Muted"] * self.app.preferences.muted
        for slot, note in enumerate(notes):
            hud.note(canvas, field, slot, note)

    def draw_prompt(self, canvas: Canvas, text: str) -> None:
        """Nothing while a page is open, when there is enough to read."""
        if self.pace.held:
            text = on_this_keyboard("Time stands still. [H] lets it go on, and [N] steps by one tick.")
        if text and not self.inspector.page:
            hud.prompt(canvas, self.viewport(canvas), text, above_moves=bool(self._moves))

    @property
    def _moves(self) -> Sequence[str]:
        return self.hunt.world.config.player.moves
