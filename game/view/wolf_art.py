"""Frames from the wolf's sheet, at the size and slant wanted."""

from enum import Enum, IntEnum
from functools import lru_cache

import pygame
from pygame import Surface

from game.ui import resources
from game.view.sheep_art import Cutout, cropped, turned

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
    # Turning costs by the pixel, so the wolf is first cut out, at no more than is needed to keep it sharp.
    detail = max(tile, min(2 * tile, SHARP_TURNING))
    level, left, top = _plain(detail, gait, frame, 0)
    picture = resources.resized(pygame.transform.rotozoom(level, slant, 1), tile / detail)
    shift = (pygame.Vector2(left, top) + pygame.Vector2(level.size) / 2).rotate(-slant) * tile / detail
    return cropped(picture, pygame.Vector2(picture.size) / 2 - shift)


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
