"""Frames from the wolf's sheet, at the size and slant wanted."""

from enum import IntEnum
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui import resources

FRAMES = 8
BUILD = 0.98
FEET_BELOW_CENTRE = 0.72 * BUILD  # tiles
RIVAL_COAT = (226, 160, 120)


class Gait(IntEnum):
    """The sheet's rows."""

    STAND = 0
    STALK = 1
    RUN = 2
    BITE = 3
    EAT = 4
    HOWL = 5
    POUNCE = 6
    SNIFF = 7
    REEL = 8


@lru_cache(maxsize=96)
def wolf_picture(tile: int, gait: Gait, frame: int, left: bool = False, slant: int = 0, rival: bool = False) -> Surface:
    picture, size = resources.cell("wolf", (FRAMES, len(Gait)), frame % FRAMES, gait), BUILD * tile / resources.ART_TILE
    if slant:  # Turning costs by the pixel, and twice the final size is enough to keep it sharp.
        detail = min(2 * size, 1)
        picture, size = pygame.transform.rotozoom(resources.resized(picture, detail), slant, 1), size / detail
    picture = resources.resized(picture, size)
    if rival:
        picture.fill(RIVAL_COAT, special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.flip(picture, left, False)


@lru_cache(maxsize=4)
def wolf_shadow(tile: int) -> Surface:
    shadow = Surface((1.3 * tile, 0.3 * tile), pygame.SRCALPHA)
    pygame.draw.ellipse(shadow, (10, 16, 30, 80), shadow.get_rect())
    return shadow
