"""Rounded rectangles with smooth corners, which `pygame.draw` lacks."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.ui.theme import Colour

CACHED_PIXELS = 1_000_000  # about as many as a processor's cache can be trusted to hold


@lru_cache(maxsize=64)
def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _fill(surface: Surface, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
    """`Surface.fill` writes past the processor's cache, which takes up to ten times as long for a narrow box."""
    if (right - left) * (bottom - top) > CACHED_PIXELS:
        surface.fill(colour, Rect(left, top, right - left, bottom - top).clip(surface.get_clip()))
    elif left < right and top < bottom:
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


@lru_cache(maxsize=24)
def _slab(size: tuple[int, int], colour: Colour, radius: int) -> Surface:
    slab = Surface(size, pygame.SRCALPHA)
    _paint(slab, slab.get_rect(), colour, radius)
    return slab


_track = lru_cache(maxsize=64)(_slab.__wrapped__)


def pill(surface: Surface, track: Rect, width: int, colour: Colour) -> None:
    """The first `width` pixels of a track with round ends. They are cut from a picture of all of it."""
    radius = track.height // 2
    if not 0 < 2 * radius <= width <= track.width:
        rounded_rect(surface, track.move_to(width=width), colour, radius)
        return
    whole = _track(track.size, colour, radius)
    surface.blit(whole, track, (0, 0, width - radius, track.height))
    surface.blit(whole, (track.left + width - radius, track.top), (track.width - radius, 0, radius, track.height))


def around(hole: Rect, box: Rect) -> list[Rect]:
    """What is left of a box without a hole."""
    hole = hole.clip(box)
    if not hole:
        return [box]
    above, below = (box.x, box.y, box.w, hole.y - box.y), (box.x, hole.bottom, box.w, box.bottom - hole.bottom)
    left, right = (box.x, hole.y, hole.x - box.x, hole.h), (hole.right, hole.y, box.right - hole.right, hole.h)
    return list(filter(None, map(Rect, (above, below, left, right))))


def rounded_rect(surface: Surface, rect: Rect, colour: Colour, radius: int) -> None:
    """A colour with a fourth value is blended with what lies beneath."""
    radius = min(radius, min(rect.size) // 2)
    if radius < 1:
        surface.fill(colour, rect)
    elif len(colour) == 4:
        surface.blit(_slab(rect.size, colour, radius), rect)
    else:
        _paint(surface, rect, colour, radius)
