"""Rounded rectangles with smooth corners, which `pygame.draw` lacks."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.theme import Colour

CORNERS = ("topleft", "topright", "bottomleft", "bottomright")


@lru_cache(maxsize=64)
def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _paint(surface: Surface, rect: Rect, colour: Colour, radius: int) -> None:
    surface.fill(colour, rect.inflate(-2 * radius, 0))
    surface.fill(colour, rect.inflate(0, -2 * radius))
    disc, quarter = _disc(radius, colour), Rect(0, 0, radius, radius)
    for corner in CORNERS:
        onto, cut = (quarter.move_to(**{corner: getattr(whole, corner)}) for whole in (rect, disc.get_rect()))
        surface.blit(disc, onto, cut)


@lru_cache(maxsize=8)
def _translucent(size: tuple[int, int], colour: Colour, radius: int) -> Surface:
    slab = Surface(size, pygame.SRCALPHA)
    _paint(slab, slab.get_rect(), colour, radius)
    return slab


def rounded_rect(surface: Surface, rect: Rect, colour: Colour, radius: int) -> None:
    """A colour with a fourth value is blended with what lies beneath."""
    radius = min(radius, min(rect.size) // 2)
    if radius < 1:
        surface.fill(colour, rect)
    elif len(colour) == 4:
        surface.blit(_translucent(rect.size, colour, radius), rect)
    else:
        _paint(surface, rect, colour, radius)
