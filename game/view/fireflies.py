"""Fireflies. They are only scenery."""

from functools import lru_cache

import numpy as np
import pygame

from game.view.camera import Camera

GLOW = np.array((210, 230, 110))
BRIGHTNESSES = 8
_HOMES, _PHASES = np.random.default_rng(7).random((2, 2, 48))


@lru_cache(maxsize=2 * BRIGHTNESSES)
def _glow(pixels: int, brightness: int) -> pygame.Surface:
    across, down = np.meshgrid(*[np.linspace(-1, 1, pixels)] * 2)
    distance = np.hypot(across, down)[..., None]
    halo = 0.3 * np.clip(1 - distance, 0, 1) ** 2 + 0.7 * np.exp(-((6 * distance) ** 2))
    return pygame.surfarray.make_surface((GLOW * halo * brightness / BRIGHTNESSES).astype(np.uint8)).convert()


def draw_fireflies(surface: pygame.Surface, camera: Camera, seconds: float) -> None:
    drift = np.sin(seconds * (0.25 + 0.3 * _PHASES) + 40 * _PHASES)
    xs, ys = camera.project(*(_HOMES * camera.side + drift))
    brightnesses = np.rint(BRIGHTNESSES * np.sin(0.9 * seconds + 50 * _PHASES[0])).astype(int).tolist()
    lit = [(_glow(camera.tile * 2 // 3, b), (x, y)) for x, y, b in zip(xs, ys, brightnesses, strict=True) if b > 0]
    surface.fblits(lit, pygame.BLEND_RGB_ADD)
