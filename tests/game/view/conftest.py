import numpy as np
import pygame
import pytest

import sim
from game.ui.canvas import Canvas
from game.view.field import Field
from game.view.minimap import draw_minimap

SCREEN = pygame.Rect(0, 0, 960, 540)


class Heard(list):
    def play(self, name, loudness, pan):
        if loudness > 0:
            self.append(name)


class Stage:
    """A real moor whose land is open and whose sheep and wolves are put in place by a test."""

    def __init__(self):
        self.real = sim.World(sim.preset("moor"), seed=1, player=True)
        self.real.step()
        self.terrain, self.tick = np.zeros_like(self.real.terrain), 0
        self.terrain[0, 0] = sim.Ground.THICKET  # out of sight, so that the ground is the moor's
        self.pack, self.sheep = self.real.pack, self.real.sheep[:1]
        self.middle = int(self.player.x)
        calm = {
            "dx": 0,
            "dy": 0,
            "alarm": 0,
            "surprise": 0,
            "crouched": False,
            "seen": True,
            "action": sim.Action.GRAZE,
        }
        body = {"wool": 1, "legs": 0.5, "ears": 0.5, "horns": 0.75, "ram": False, "age": 10_000}
        self.set(x=self.middle + 4, y=self.middle, facing_x=1, facing_y=0, **calm, **body)

    def __getattr__(self, name):
        return getattr(self.real, name)

    @property
    def player(self):
        return self.pack.view(np.recarray)[0]

    def set(self, **fields):
        self.sheep = self.sheep.copy()
        for name, value in fields.items():
            self.sheep[name] = value

    def picture(self, *, watching=False):
        field = Field(self, Heard())
        field.watching = watching
        field.update(1, True)
        return photograph(field)


def photograph(field):
    canvas = Canvas(pygame.Surface(SCREEN.size))
    field.draw(canvas, SCREEN)
    draw_minimap(canvas, field, canvas.area.bottomright)
    return pygame.surfarray.array3d(canvas.surface).astype(int)


@pytest.fixture
def stage(game):
    return Stage()


@pytest.fixture
def moor(game):
    def field_of(settings=None, seed=1):
        field = Field(sim.World(sim.preset("moor", settings or {}), seed=seed, player=True), Heard())
        field.camera.frame(SCREEN)
        return field

    return field_of


def play(field, command):
    events = field.world.substep(command)
    field.notice(events)
    field.update(1 / 60, False)
    return events
