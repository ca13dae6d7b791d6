"""Poses the player's wolf and the computer's."""

from __future__ import annotations

import math

import pygame

import sim
from game.view.camera import Camera
from game.view.flock import FEET_BELOW_TILE, Sprite
from game.view.motion import drawn_player
from game.view.wolf_art import FEET_BELOW_CENTRE, FRAMES, Gait, wolf_picture, wolf_shadow

BITE_SECONDS, HOWL_SECONDS = 0.28, 2.2
STRIDE_TILES = {Gait.STALK: 1.7, Gait.RUN: 2.9}
SLANT = 16  # degrees, when heading straight up or down the screen
WEST = 3


def _stand(camera: Camera, x: float, y: float, picture: pygame.Surface) -> list[Sprite]:
    (across, row), shadow = camera.project(x, y), wolf_shadow(camera.figure)
    feet = row + FEET_BELOW_TILE * camera.figure
    body = picture.get_rect(center=(across, feet - FEET_BELOW_CENTRE * camera.figure))
    return [(shadow, shadow.get_rect(center=(across, feet)).topleft), (picture, body.topleft)]


def rival_wolves(camera: Camera, world: sim.World) -> list[Sprite]:
    wolves, behind, frame = world.wolves, 1 - world.phase, int(world.phase * FRAMES)
    sprites = []
    for x, y, dx, dy, heading in wolves[["x", "y", "dx", "dy", "heading"]].tolist():
        gait = Gait.RUN if dx or dy else Gait.STAND
        picture = wolf_picture(camera.figure, gait, frame, heading == WEST, rival=True)
        sprites.extend(_stand(camera, x - dx * behind, y - dy * behind, picture))
    return sprites


class PlayerView:
    """Animates from what the wolf did, not from what was pressed, so that it serves a scripted hunter too."""

    def __init__(self, world: sim.World, camera: Camera) -> None:
        self.world, self.camera = world, camera
        player = drawn_player(world)
        self.place = complex(player.x, player.y)
        self.gait = Gait.STAND
        self.cycle = 0.0  # strides, or seconds into an act
        self.left = False
        self.slant = 0
        self.still_for = math.inf

    def act(self, gait: Gait) -> None:
        self.gait, self.cycle = gait, 0

    def update(self, seconds: float) -> bool:
        """Returns whether a running paw has just landed."""
        player = drawn_player(self.world)
        step = complex(
            self.camera.shortest(player.x - self.place.real), self.camera.shortest(player.y - self.place.imag)
        )
        self.place = complex(player.x, player.y)
        self.still_for = 0 if step else self.still_for + seconds
        moving = self.still_for < 0.05  # a frame may fall between two sub-steps
        if abs(player.dx) > 0.2:
            self.left = bool(player.dx < 0)
        self.slant = -SLANT // 2 * round(2 * player.dy) if moving else 0
        if self.gait is Gait.BITE and self.cycle < 1 - seconds / BITE_SECONDS:
            self.cycle += seconds / BITE_SECONDS
        elif self.gait is Gait.HOWL and self.cycle < HOWL_SECONDS and not moving:
            self.cycle += seconds
        elif moving:
            self.gait = Gait.RUN if player.running else Gait.STALK
            before, self.cycle = self.cycle, self.cycle + abs(step) / STRIDE_TILES[self.gait]
            return self.gait is Gait.RUN and int(2 * before) != int(2 * self.cycle)
        else:
            self.gait = Gait.EAT if player.eating else Gait.STAND
            self.cycle += seconds * (1.8 if player.eating else 0.6)
        return False

    def sprites(self) -> list[Sprite]:
        picture = wolf_picture(self.camera.figure, self.gait, int(self.cycle * FRAMES) % FRAMES, self.left, self.slant)
        return _stand(self.camera, self.place.real, self.place.imag, picture)
