"""Frames from the wolf's sheet, at the size and slant wanted."""

from enum import Enum, IntEnum
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui import resources
from game.view.sheep_art import Cutout, cropped, rotated, turned

FRAMES = 8
BUILD = 0.98
SHARP_TURNING = 112  # pixels to a tile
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


def wolf_picture(tile: int, gait: Gait, frame: int) -> Surface:
    """Facing right."""
    picture = resources.cell("wolf", (FRAMES, len(Gait)), frame % FRAMES, gait)
    return resources.resized(picture, BUILD * tile / resources.ART_TILE)


@lru_cache(maxsize=512)
def _plain(tile: int, gait: Gait, frame: int, slant: int) -> Cutout:
    if not slant:
        picture = wolf_picture(tile, gait, frame)
        return cropped(picture, pygame.Vector2(picture.get_rect().center))
    detail = max(tile, min(2 * tile, SHARP_TURNING))  # Small ones are turned large and shrunk.
    return rotated(_plain(detail, gait, frame, 0), slant, tile / detail)


@lru_cache(maxsize=128)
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
