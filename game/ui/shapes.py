"""Rounded rectangles with smooth corners, which `pygame.draw` lacks."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.theme import Colour


@lru_cache(maxsize=64)
def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _fill(surface: Surface, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
    """`Surface.fill` writes past the processor's cache, which takes up to ten times as long for a narrow box."""
    if left < right and top < bottom:
        pygame.draw.polygon(
            surface, colour, ((left, top), (right - 1, top), (right - 1, bottom - 1), (left, bottom - 1))
        )


def _paint(surface: Surface, rect: Rect, colour: Colour, radius: int) -> None:
    inner, disc = rect.inflate(-2 * radius, -2 * radius), _disc(radius, colour)
    _fill(surface, colour, inner.left, rect.top, inner.right, inner.top)
    _fill(surface, colour, rect.left, inner.top, rect.right, inner.bottom)
    _fill(surface, colour, inner.left, inner.bottom, inner.right, rect.bottom)
    for x, across in ((rect.left, 0), (inner.right, radius)):
        for y, down in ((rect.top, 0), (inner.bottom, radius)):
            surface.blit(disc, (x, y), (across, down, radius, radius))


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
