"""Short-lived pictures on the field: wool, hearts, alarms, rings and points."""

import cmath
import math
import random
from collections import deque
from dataclasses import dataclass

import numpy as np
import pygame

from game.ui import resources, theme
from game.ui.canvas import Canvas, lettering
from game.view.camera import Camera
from game.view.rings import draw_ring

MOST_AT_ONCE = 120
DRAG = 3.5
RIPPLE_SECONDS, RIPPLE_TILES = 0.55, 2.6
MOST_WAVES, WAVE_SECONDS = 12, 0.8


@dataclass
class Mote:
    picture: pygame.Surface
    place: complex
    velocity: complex
    life: float
    age: float = 0


@dataclass
class Wave:
    place: complex
    reach: float
    colour: theme.Colour
    strength: float
    age: float


class Effects:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.motes: deque[Mote] = deque(maxlen=MOST_AT_ONCE)
        self.ripples: list[tuple[complex, float]] = []  # where each began, and its age
        self.waves: deque[Wave] = deque(maxlen=MOST_WAVES)
        self.still = False
        self.dice = random.Random()  # cosmetic, and apart from the world's stream

    def add(self, picture: pygame.Surface, place: complex, velocity: complex = 0, life: float = 1) -> None:
        self.motes.append(Mote(picture, place, velocity, life))

    def icon(
        self,
        name: str,
        place: complex,
        size: float,
        velocity: complex = -1.6j,
        life: float = 1,
        dye: theme.Colour | None = None,
    ) -> None:
        picture = resources.icon(name, max(2, round(size * self.camera.tile)))
        if dye:
            picture = picture.copy()
            picture.fill(dye, special_flags=pygame.BLEND_RGB_MULT)
        self.add(picture, place, velocity, life)

    def burst(self, name: str, place: complex, count: int, speed: float, dye: theme.Colour | None = None) -> None:
        for n in range(count):
            velocity = cmath.rect(speed * self.dice.uniform(0.5, 1), math.tau * (n + self.dice.random()) / count)
            self.icon(name, place, self.dice.choice((0.22, 0.3, 0.4)), velocity - 1j, self.dice.uniform(0.6, 1.1), dye)

    def words(self, text: str, place: complex, colour: theme.Colour = theme.GOLD) -> None:
        self.add(lettering(text, "display", max(14, self.camera.tile // 2), colour), place - 1.3j, -3j, 1.4)

    def ripple(self, place: complex) -> None:
        """A spreading ring, which shows that a footfall was loud."""
        self.ripples.append((place, 0))

    def wave(self, place: complex, reach: float, colour: theme.Colour, strength: float, delay: float = 0) -> None:
        """A ring that spreads just as far as a call or a move has its effect."""
        self.waves.append(Wave(place, reach, colour, strength, -delay))

    def draw_ripples(self, surface: pygame.Surface) -> None:
        for place, age in self.ripples:
            spread = math.sqrt(age / RIPPLE_SECONDS)
            ring = pygame.FRect(0, 0, 2, 1.3).scale_by(RIPPLE_TILES * spread * self.camera.tile)
            ring.center = self.camera.project(place.real, place.imag)
            colour = pygame.Color(214, 236, 230).lerp((84, 136, 104), spread)
            pygame.draw.ellipse(surface, colour, ring, max(1, round(self.camera.tile * (1 - spread) / 9)))

    def update(self, seconds: float, still: bool) -> None:
        self.ripples = [(at, age + seconds) for at, age in self.ripples if age + seconds < RIPPLE_SECONDS and not still]
        self.still = still
        for wave in self.waves:
            wave.age += seconds
        self.waves = deque((wave for wave in self.waves if wave.age < WAVE_SECONDS), MOST_WAVES)
        slowing = math.exp(-DRAG * seconds)
        for mote in self.motes:
            mote.age += seconds
            mote.place += 0 if still else mote.velocity * seconds
            mote.velocity *= slowing
        self.motes = deque((mote for mote in self.motes if mote.age < mote.life), MOST_AT_ONCE)

    def draw(self, canvas: Canvas) -> None:
        for wave in self.waves:
            if (share := wave.age / WAVE_SECONDS) >= 0:
                radius = wave.reach * (1 if self.still else 1 - (1 - share) ** 3)
                draw_ring(canvas.surface, self.camera, wave.place, radius, wave.colour, wave.strength * (1 - share**2))
        if not self.motes:
            return
        places = np.array([mote.place for mote in self.motes])
        xs, ys = self.camera.project(places.real, places.imag)
        for mote, *centre in zip(self.motes, xs.tolist(), ys.tolist(), strict=True):
            # The pictures are shared, so each is made opaque again after use.
            mote.picture.set_alpha(round(255 * min(1, 2.5 * (1 - mote.age / mote.life))))
            canvas.surface.blit(mote.picture, mote.picture.get_rect(center=centre))
            mote.picture.set_alpha(255)
