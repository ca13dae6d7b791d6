"""Frames from the wolf's sheet, at the size and slant wanted."""

from enum import Enum, IntEnum
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui import resources
from game.view.sheep_art import Cutout, cropped, turned

FRAMES = 8
BUILD = 0.98
FEET_BELOW_CENTRE = 0.72 * BUILD  # tiles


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


class Coat(Enum):
    PLAYER = (255, 255, 255)
    PACK = (178, 176, 168)
    RIVAL = (226, 160, 120)


def wolf_picture(tile: int, gait: Gait, frame: int, slant: int = 0) -> Surface:
    """Facing right."""
    picture, size = resources.cell("wolf", (FRAMES, len(Gait)), frame % FRAMES, gait), BUILD * tile / resources.ART_TILE
    if slant:  # Turning costs by the pixel, and twice the final size is enough to keep it sharp.
        detail = min(2 * size, 1)
        picture, size = pygame.transform.rotozoom(resources.resized(picture, detail), slant, 1), size / detail
    return resources.resized(picture, size)


@lru_cache(maxsize=256)
def _plain(tile: int, gait: Gait, frame: int, slant: int) -> Cutout:
    picture = wolf_picture(tile, gait, frame, slant)
    return cropped(picture, pygame.Vector2(picture.get_rect().center))


@lru_cache(maxsize=64)
def wolf_cutout(tile: int, gait: Gait, frame: int, left: bool, slant: int, coat: Coat) -> Cutout:
    """It is drawn by its centre."""
    picture, across, down = _plain(tile, gait, frame, slant)
    picture = picture.copy()
    picture.fill(coat.value, special_flags=pygame.BLEND_RGB_MULT)
    return turned((picture, across, down)) if left else (picture, across, down)


@lru_cache(maxsize=4)
def wolf_shadow(tile: int) -> Surface:
    shadow = Surface((1.3 * tile, 0.3 * tile), pygame.SRCALPHA)
    pygame.draw.ellipse(shadow, (10, 16, 30, 80), shadow.get_rect())
    return shadow
