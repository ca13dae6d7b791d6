"""The whole world in small, centred on the wolf like the main view, so that neither has an edge."""

from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.view.field import Field
from game.view.flock import gene_of
from game.view.scenery import Scenery

SIZE = 132
ROCK, WATER = (96, 102, 118), (40, 92, 150)
# Dark wool hides here as well, or the map would undo it.
DARK_SHEEP, LIGHT_SHEEP = np.array((42, 66, 78)), np.array(theme.TEXT)


class _Chart(NamedTuple):
    sheep: np.ndarray  # as they were when it was painted
    picture: pygame.Surface


_charts = WeakKeyDictionary[Field, _Chart]()


def draw_minimap(canvas: Canvas, field: Field, corner: tuple[float, float]) -> None:
    camera = field.camera
    if min(camera.view.size) >= camera.side * camera.tile:
        return
    box = FRect(0, 0, SIZE, SIZE).move_to(bottomright=corner)
    rect, chart = canvas.pixels(box), _charts.get(field)
    if not chart or chart.picture.size != rect.size or not (chart.sheep is field.flock.sheep or field.busy):
        chart = _charts[field] = _Chart(field.flock.sheep, _painted(field, rect.width, round(3 * canvas.scale)))
    canvas.panel(box.inflate(8, 8), theme.NIGHT, 8)
    left, top = (-round(((at + 0.5) / camera.side + 0.5) % 1 * rect.width) for at in (camera.x, camera.y))
    canvas.surface.set_clip(rect)
    canvas.surface.fblits(
        [(chart.picture, (rect.left + left + x, rect.top + top + y)) for x in (0, rect.width) for y in (0, rect.width)]
    )
    canvas.surface.set_clip(None)
    seen = rect.scale_by(*(length / camera.tile / camera.side for length in camera.view.size))
    pygame.draw.rect(canvas.surface, theme.RULE, seen, max(1, round(canvas.scale)), border_radius=3)
    canvas.icon("paw", box.center, 15)


def _painted(field: Field, pixels: int, largest_dot: int) -> pygame.Surface:
    """The world from its own corner, which lasts until the next tick."""
    picture, side = pygame.Surface((pixels, pixels), depth=32), field.camera.side
    if field.scenery:
        picture.blit(_land(field.scenery, pixels))
    else:
        picture.fill(field.ground.biome.mapped[0])
    dot, shown = min(largest_dot, max(1, 2 * pixels // side)), field.flock.shown
    places, pack, wolves = field.flock.places[shown], field.world.pack[1:], field.world.wolves
    wool = DARK_SHEEP + (LIGHT_SHEEP - DARK_SHEEP) * gene_of(field.flock.sheep, "wool")[shown, None]
    _stipple(picture, side, places.real, places.imag, wool, dot)
    _stipple(picture, side, pack["x"], pack["y"], np.array(theme.SKY), 2 * dot)
    _stipple(picture, side, wolves["x"], wolves["y"], np.array(theme.VERMILION), 2 * dot)
    return picture


@lru_cache(maxsize=1)
def _land(scenery: Scenery, pixels: int) -> pygame.Surface:
    colours = np.array((*scenery.biome.mapped, ROCK, WATER), np.uint8)
    tiles = pygame.surfarray.make_surface(colours[scenery.terrain.T])
    return pygame.transform.smoothscale(
        pygame.transform.scale_by(tiles, 1 + 2 * pixels // tiles.width), (pixels, pixels)
    )


def _stipple(picture: pygame.Surface, side: int, xs: np.ndarray, ys: np.ndarray, colours: np.ndarray, dot: int) -> None:
    """Square dots, written straight to the pixels because there may be thousands."""
    if not len(xs):
        return
    pixels, room = pygame.surfarray.pixels2d(picture), picture.width - dot
    lefts, tops = (
        np.clip((along + 0.5) % side * picture.width / side - dot / 2, 0, room).astype(int) for along in (xs, ys)
    )
    squares = sliding_window_view(pixels, (dot, dot), writeable=True)
    squares[lefts, tops] = (colours.astype(int) @ np.left_shift(1, picture.get_shifts()[:3]))[..., None, None]
