"""Sheep pictures by look, drawn when first wanted and shared by every field."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.theme import Colour
from game.view import sheep_art
from game.view.postures import POSES
from game.view.sheep_art import Build, Cutout, Layer, Sheep

WOOL_SHADES, LENGTHS, MOST_DYES = 10, 5, 16
# Dye, facing left, wool, legs, ears, horns, build, pose, layer. A look is an index into an array of this shape.
LOOKS = (1 + MOST_DYES, 2, WOOL_SHADES, LENGTHS, LENGTHS, LENGTHS, len(Build), len(POSES), len(Layer))
PLAIN_LOOKS = int(np.prod(LOOKS[2:]))
SIZES_KEPT = 3  # A hunt goes round three: those of the night, the season and the dusk.
SMALLEST_BYTES = 24_000_000
FEWEST_PICTURES, MOST_BYTES = 2500, 120_000_000  # With fewer, a large window would redraw its flock in every frame.


def looks_of(*fields: np.ndarray | int) -> np.ndarray:
    return np.asarray(np.ravel_multi_index(fields, LOOKS))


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

    def is_cheap(self, look: int) -> bool:
        """Dyeing and turning a picture take a tenth as long as drawing it."""
        return look in self or look % PLAIN_LOOKS in self

    def __missing__(self, look: int) -> Cutout:
        dye, left, wool, *lengths, build, pose, layer = map(int, np.unravel_index(look, LOOKS))
        if dye or left:
            plain = self[look % PLAIN_LOOKS]
            cutout = sheep_art.turned(plain) if left else (plain[0].copy(), *plain[1:])
            if dye:
                cutout[0].fill(self.dyes[dye - 1], special_flags=pygame.BLEND_RGB_MULT)
        else:
            legs, ears, horns = (length / (LENGTHS - 1) for length in lengths)
            sheep = Sheep(wool / (WOOL_SHADES - 1), legs, ears, horns, Build(build))
            cutout = sheep_art.cut_out(self.tile, sheep, POSES[pose], Layer(layer))
        while self.bytes > (MOST_BYTES if len(self) < FEWEST_PICTURES else SMALLEST_BYTES):
            self.bytes -= _bytes(self.pop(next(iter(self)))[0])
        self.bytes += _bytes(cutout[0])
        self[look] = cutout
        return cutout


def _bytes(picture: Surface) -> int:
    return picture.get_pitch() * picture.height


sprite_cache_for = lru_cache(maxsize=SIZES_KEPT)(SpriteCache)
