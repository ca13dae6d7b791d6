"""Rings of dashes on the ground, which show how far a sound or a scent carries."""

import math
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour
from game.view.camera import FEET_BELOW_TILE, Camera

SLANTS, DASHES, OPACITIES = 24, 72, 20
DASH = 0.2  # tiles
NOISE = (226, 240, 236)
SWELL_RATE, HUSH_RATE = 18, 7  # a second


@lru_cache(maxsize=128)
def _dashes(length: int, colour: Colour, opacity: int) -> list[Surface]:
    dashes = [dash.copy() for dash in _solid_dashes(length, colour)]
    for dash in dashes:
        dash.fill((255, 255, 255, 255 * opacity // OPACITIES), special_flags=pygame.BLEND_RGBA_MULT)
    return dashes


@lru_cache(maxsize=16)
def _solid_dashes(length: int, colour: Colour) -> list[Surface]:
    """One at each slant, all the same size."""
    large, dashes = 3 * (length + 4), []
    for slant in range(SLANTS):
        picture = Surface((large, large), pygame.SRCALPHA)
        picture.fill((*colour, 0))
        for along in np.linspace(-1, 1, 12):
            offset = pygame.Vector2(0, 1.2 * length * along).rotate(180 * slant / SLANTS)
            pygame.draw.circle(picture, colour, offset + picture.get_rect().center, max(2, 0.36 * length))
        dashes.append(pygame.transform.smoothscale(picture, (length + 4, length + 4)))
    return dashes


@cache
def _spokes(count: int) -> tuple[np.ndarray, list[int]]:
    """The way to each dash, and its slant."""
    angles = np.arange(count) * math.tau / count
    return np.exp(1j * angles), (np.rint(angles / math.pi * SLANTS).astype(int) % SLANTS).tolist()


def draw_ring(surface: Surface, camera: Camera, centre: complex, radius: float, colour: Colour, opacity: float) -> None:
    """A true circle, since distance is the same in every direction. Small rings show every second or fourth dash."""
    dashes = _dashes(max(3, round(DASH * camera.figure)), colour, round(OPACITIES * opacity))
    ways, slants = _spokes(DASHES // (4 if radius < 1.6 else 2 if radius < 4.5 else 1))
    x, y = camera.project(centre.real, centre.imag)
    corner = complex(x, y + FEET_BELOW_TILE * camera.figure) - dashes[0].width * (0.5 + 0.5j)
    corners = corner + radius * camera.tile * ways
    places = zip(corners.real.astype(int).tolist(), corners.imag.astype(int).tolist(), strict=True)
    surface.fblits(zip(map(dashes.__getitem__, slants), places, strict=True))


class NoiseRing:
    """How far away a sheep with this flock's usual ears would hear the wolf now."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.radius = self.loudness = 0.0

    def update(self, hearing: float, noise: float, seconds: float) -> None:
        wanted = max(hearing, noise)
        pull = 1 - math.exp(-(SWELL_RATE if wanted > self.radius else HUSH_RATE) * seconds)
        self.radius += (wanted - self.radius) * pull
        self.loudness += ((noise > 0) - self.loudness) * pull

    def draw(self, surface: Surface, place: complex) -> None:
        if self.radius:
            draw_ring(surface, self.camera, place, self.radius, NOISE, 0.5 + 0.3 * self.loudness)
