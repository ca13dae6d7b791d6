"""A second person in the sandbox, with a gamepad and a wolf of their own."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import FRect

import sim
from game.scenes.notice import Notice
from game.scenes.scene import Host
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Controls
from game.ui.menu import Nav, Row
from game.ui.preferences import Control
from game.view import hud
from game.view.camera import FOLLOW_RATE, ZOOM_STEP
from game.view.field import Field
from game.view.wolves import pack_of

GAMEPAD_INPUT = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
BESIDE = 1.5  # Tiles from the first wolf at which the second joins.
ROOM = 3.5  # Tiles that are kept in view beyond each wolf.


class Joining(Notice):
    """Waits for a button, which says whose gamepad is the second wolf's."""

    def __init__(self, app: Host, join: Callable[[int], None]) -> None:
        message = "Second player, press A on your gamepad. The first keeps the keyboard and any other gamepad."
        super().__init__(app, "Hunt together", message, [Row("Cancel", app.pop)])
        self.join = join

    def capture(self, event: pygame.Event) -> bool:
        if event.type != pygame.CONTROLLERBUTTONDOWN or event.button == pygame.CONTROLLER_BUTTON_B:
            return False
        self.app.pop()
        self.join(event.instance_id)
        return True


class SharedControls(Controls):
    """Takes the place of the usual controls, and keeps one gamepad's steering apart. Menus answer to everyone."""

    def __init__(self, usual: Controls, gamepad: int) -> None:
        vars(self).update(vars(usual))
        self.gamepad, self.unplugged = gamepad, False
        self.second = Controls(usual.preferences)
        self.second.using_gamepad, self.using_gamepad = True, False
        self.release_all()

    def read(self, event: pygame.Event) -> tuple[Control | None, Nav | None]:
        if getattr(event, "instance_id", None) == self.gamepad:
            if event.type in GAMEPAD_INPUT:
                return self.second.read(event)
            self.unplugged |= event.type == pygame.CONTROLLERDEVICEREMOVED
        return super().read(event)

    def release_all(self) -> None:
        super().release_all()
        self.second.release_all()

    def forget_bite(self) -> None:
        super().forget_bite()
        self.second.forget_bite()


class Pair:
    """From when the second person joins until `part`."""

    def __init__(self, app: Host, field: Field, gamepad: int) -> None:
        self.app, self.field, self.world = app, field, field.world
        self.usual, self.controls = app.controls, SharedControls(app.controls, gamepad)
        app.controls = self.controls
        self.middle, self.zoomed_out = complex(field.camera.x, field.camera.y), 0
        self.world.configure({"pack.size": max(self.world.config.pack.size, 2)})
        x, y = float(self.world.player.x), float(self.world.player.y)
        self.world.place_wolf(x, y, wolf=1)
        with suppress(sim.SkittishError):  # There may be rock there.
            self.world.place_wolf(x + BESIDE, y, wolf=1)

    def part(self) -> None:
        self.controls.release_all()
        self.usual.release_all()
        self.usual.gamepads, self.app.controls = self.controls.gamepads, self.usual
        self.field.camera.zoom(-self.zoomed_out)

    def commands(self) -> list[sim.Command]:
        return [self.controls.command(), self.controls.second.command()]

    def keep_in_view(self, seconds: float) -> None:
        """Look between the wolves, from as far out as it takes to see both."""
        camera, (first, second, *_) = self.field.camera, (wolf.place for wolf in self.field.pack.wolves)
        apart = camera.between(first, second)
        self.middle += camera.between(self.middle, first + apart / 2) * (1 - math.exp(-FOLLOW_RATE * seconds))
        self.middle = complex(camera.x, camera.y) + camera.between(complex(camera.x, camera.y), self.middle)
        camera.x, camera.y = self.middle.real, self.middle.imag
        width, height = (max(pixels, 1) / camera.tile for pixels in camera.view.size)
        filled = max((abs(apart.real) + 2 * ROOM) / width, (abs(apart.imag) + 2 * ROOM) / height)
        level = camera.level
        camera.zoom((filled > 1) - (filled < 1 / ZOOM_STEP**1.5 and self.zoomed_out > 0))
        self.zoomed_out += camera.level - level

    def draw(self, canvas: Canvas) -> None:
        """The second wolf's breath and moves beneath the first's, and a number over each wolf."""
        camera, config, wolf = self.field.camera, self.world.config, pack_of(self.world)[1]
        hud.gauge(canvas, 1, "paw", "Wolf 2", wolf.stamina, theme.MUTED if wolf.winded else theme.GOLD)
        for slot, (move, button) in enumerate(self.controls.second.move_names(config.player.moves).items()):
            box = FRect(hud.MARGIN + 97 * slot, hud.MARGIN + 2 * (hud.GAUGE.height + 6), 92, hud.GAUGE.height)
            ready = hud.readiness(config, wolf, move) == (1, 1, True)
            canvas.panel(box, theme.GLASS, 21)
            canvas.icon(move, (box.left + 25, box.centery), 28, ink=None if ready else theme.MUTED)
            canvas.text(
                button, (box.left + 62, box.centery), 18, theme.GOLD if ready else theme.MUTED, "center", fit=40
            )
        for number, view in enumerate(self.field.pack.wolves[:2], 1):
            x, y = camera.project(view.middle.real, view.middle.imag)
            if camera.view.collidepoint(x, y):
                badge = FRect(0, 0, 22, 22).move_to(center=(x / canvas.scale, (y - 1.3 * camera.figure) / canvas.scale))
                canvas.panel(badge, theme.SKY if number == 1 else theme.GOLD, 11)
                canvas.text(str(number), badge.center, 16, theme.NIGHT, "center", family="display")
