"""Moonlight and daylight. The art is painted in daylight and multiplied by this."""

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour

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


class Light:
    """It paints each new map over the last, since fresh memory would take longer than the painting."""

    def __init__(self) -> None:
        self.map = Surface((0, 0))
        self._painted: object = None

    def apply(self, surface: Surface, view: pygame.Rect, daylight: float, vignette: float, tint: Colour) -> None:
        """`daylight` runs from 0 at night through twilight to 1 at noon."""
        shade = round(daylight * SHADES)
        if (wanted := (view.size, shade, vignette, tint)) != self._painted:
            small, self._painted = _small_map(shade, vignette, tint), wanted
            if self.map.size != view.size:
                self.map = Surface(view.size, 0, small)
            pygame.transform.smoothscale(small, view.size, self.map)
        surface.blit(self.map, view, special_flags=pygame.BLEND_RGB_MULT)
        if daylight > 0.5:
            surface.fill((SUNSHINE * (2 * daylight - 1)).astype(int).tolist(), view, pygame.BLEND_RGB_ADD)
