"""What is left of a kill: a carcass under the wolf's jaws while it eats, then bones that fade."""

import math
import random
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.ui import resources
from game.view.camera import FEET_BELOW_TILE, Camera, Figure
from game.view.effects import Effects
from game.view.postures import FALLEN, POSES
from game.view.sheep_art import Sheep, cut_out, fleece_colour
from game.view.wolves import WolfView

MOST_KEPT = 24
TUMBLE_SECONDS, BONES_SECONDS, FADING_SECONDS = 0.3, 14, 3
UNDER_JAWS = 0.62  # tiles ahead of the wolf
TUFTS_A_SECOND = 5


@dataclass
class Kill:
    sheep: Sheep
    place: complex
    left: bool
    eater: WolfView | None
    age: float = 0


@lru_cache(maxsize=16)
def _carcass(tile: int, sheep: Sheep, left: bool) -> pygame.Surface:
    return pygame.transform.flip(cut_out(tile, sheep, POSES[FALLEN])[0], left, True)


class Remains:
    def __init__(self, camera: Camera, effects: Effects) -> None:
        self.camera, self.effects = camera, effects
        self.kills: deque[Kill] = deque(maxlen=MOST_KEPT)
        self.dice = random.Random()  # cosmetic, and apart from the world's stream

    def add(self, sheep: Sheep, place: complex, eater: WolfView) -> None:
        self.kills.append(Kill(sheep, place, eater.left, eater))
        self.effects.burst("wool", place, 7, 7, fleece_colour(sheep))

    def update(self, seconds: float) -> None:
        for kill in self.kills:
            kill.age += seconds
            if kill.eater and not kill.eater.wolf.eating and kill.age > TUMBLE_SECONDS:
                kill.eater, kill.age = None, 0
                self.effects.burst("wool", kill.place, 4, 3, fleece_colour(kill.sheep))
            elif kill.eater and kill.age < 2 * TUMBLE_SECONDS:
                jaws = kill.eater.place + (-UNDER_JAWS if kill.left else UNDER_JAWS) - 0.02j
                kill.place += self.camera.between(kill.place, jaws) * (1 - math.exp(-4 * seconds / TUMBLE_SECONDS))
            elif kill.eater and self.dice.random() < TUFTS_A_SECOND * seconds:
                self.effects.icon(
                    "wool", kill.place, 0.2, complex(self.dice.uniform(-2, 2), -4), 0.6, fleece_colour(kill.sheep)
                )
        while self.kills and not self.kills[0].eater and self.kills[0].age > BONES_SECONDS:
            self.kills.popleft()

    def figures(self) -> list[Figure]:
        tile, figures = self.camera.figure, []
        for kill in self.kills:
            x, y = self.camera.project(kill.place.real, kill.place.imag)
            feet = y + FEET_BELOW_TILE * tile
            if kill.eater:
                picture = _carcass(tile, kill.sheep, kill.left)
                tossed = 0.45 * math.sin(math.pi * min(1, kill.age / TUMBLE_SECONDS))
                corner = picture.get_rect(midbottom=(x, feet + (0.1 - tossed) * tile)).topleft
                figures.append(Figure(feet, [(picture, corner)]))
            elif (opacity := min(1, (BONES_SECONDS - kill.age) / FADING_SECONDS)) > 0:
                picture = resources.icon("sheep-bones", round(0.8 * tile))
                corner = picture.get_rect(center=(x, feet - 0.12 * tile)).topleft
                figures.append(Figure(feet - 0.2 * tile, [(picture, corner)], opacity))
        return figures
