"""Moonlight and daylight. The art is painted in daylight and multiplied by this."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour
from game.view.sprite_cache import SIZES_KEPT

SHADES = 24
# Rows: night, twilight, day. Columns: the middle of the view, and its corners.
SKIES = np.array(
    (
        ((228, 236, 255), (98, 116, 190)),
        ((255, 212, 204), (168, 116, 160)),
        ((255, 255, 232), (240, 232, 196)),
    )
)
SUNSHINE = np.array((20, 24, 8))


def _small_map(shade: int, vignette: float, tint: Colour) -> Surface:
    across, down = np.ogrid[-1:1:48j, -1:1:32j]
    gloom = vignette * np.clip((np.hypot(across, down) - 0.2) / 1.15, 0, 1)[..., None] ** 1.3
    sky = min(1, 2 * shade // SHADES)
    middle, corner = SKIES[sky] + (SKIES[sky + 1] - SKIES[sky]) * (2 * shade / SHADES - sky)
    light = (middle + (corner - middle) * gloom) * tint / 255
    return pygame.surfarray.make_surface(light.astype(np.uint8)).convert()


class _Map:
    """Each new shade is painted over the last, since fresh memory would take longer than the painting."""

    def __init__(self, size: tuple[int, int], vignette: float) -> None:
        self.vignette, self.picture = vignette, Surface(size, 0, _small_map(0, vignette, (0, 0, 0)))
        self._painted: object = None

    def at(self, shade: int, tint: Colour) -> Surface:
        if (shade, tint) != self._painted:
            self._painted = shade, tint
            pygame.transform.smoothscale(_small_map(shade, self.vignette, tint), self.picture.size, self.picture)
        return self.picture


_map_for = lru_cache(maxsize=SIZES_KEPT)(_Map)


def apply_light(surface: Surface, view: pygame.Rect, daylight: float, vignette: float, tint: Colour) -> None:
    """`daylight` runs from 0 at night through twilight to 1 at noon."""
    light = _map_for(view.size, vignette).at(round(daylight * SHADES), tint)
    surface.blit(light, view, special_flags=pygame.BLEND_RGB_MULT)
    if daylight > 0.5:
        surface.fill((SUNSHINE * (2 * daylight - 1)).astype(int).tolist(), view, special_flags=pygame.BLEND_RGB_ADD)
