"""Sheep pictures by look, drawn when first wanted and shared by every field."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour
from game.view import sheep_art

WOOL_SHADES, LENGTHS, MOST_DYES = 10, 5, 16
# Dye, wool, legs, ears, lamb, facing left, pose. A look is an index into an array of this shape.
LOOKS = (1 + MOST_DYES, WOOL_SHADES, LENGTHS, LENGTHS, 2, 2, len(sheep_art.POSES))
SMALLEST_BYTES = 24_000_000
FEWEST_PICTURES, MOST_BYTES = 2500, 120_000_000  # With fewer, a large window would redraw its flock in every frame.

# A picture, cropped so as to blend fewer pixels, and its corner's offset from the feet.
Cutout = tuple[Surface, int, int]


class SpriteCache(dict[int, Cutout]):
    """The oldest pictures make room for new ones."""

    def __init__(self, tile: int) -> None:
        self.tile = tile
        self.dyes: list[Colour] = []
        self.bytes = 0

    def dye_number(self, colour: Colour) -> int:
        if colour not in self.dyes:
            self.dyes.append(colour)
        return 1 + self.dyes.index(colour)

    def __missing__(self, look: int) -> Cutout:
        dye, wool, legs, ears, lamb, left, pose = map(int, np.unravel_index(look, LOOKS))
        if dye or left:  # Dyeing and turning a picture take a tenth as long as drawing it.
            plain, across, down = self[int(np.ravel_multi_index((0, wool, legs, ears, lamb, 0, pose), LOOKS))]
            picture = pygame.transform.flip(plain, bool(left), False)
            across = -across - plain.width if left else across
            if dye:
                picture.fill(self.dyes[dye - 1], special_flags=pygame.BLEND_RGB_MULT)
        else:
            genes = (wool / (WOOL_SHADES - 1), legs / (LENGTHS - 1), ears / (LENGTHS - 1))
            whole = sheep_art.draw_sheep(self.tile, *genes, pose, bool(lamb))
            crop, feet = whole.get_bounding_rect(), sheep_art.FEET * self.tile
            picture, across, down = whole.subsurface(crop).copy(), round(crop.left - feet.x), round(crop.top - feet.y)
        while self.bytes > (MOST_BYTES if len(self) < FEWEST_PICTURES else SMALLEST_BYTES):
            self.bytes -= _bytes(self.pop(next(iter(self)))[0])
        self.bytes += _bytes(picture)
        self[look] = picture, across, down
        return self[look]


def _bytes(picture: Surface) -> int:
    return picture.get_pitch() * picture.height


sprite_cache_for = lru_cache(maxsize=2)(SpriteCache)  # Two fields may be on screen, at different sizes.
