"""The whole world in small, centred on the wolf like the main view, so that neither has an edge."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.ui import theme
from game.ui.canvas import Canvas
from game.view.camera import Camera
from game.view.field import Field
from game.view.flock import gene_of
from game.view.scenery import Scenery
from sim import Ground

SIZE = 132
GROUNDS = {
    Ground.OPEN: (24, 46, 58),
    Ground.THICKET: (70, 50, 92),
    Ground.ROCK: (96, 102, 118),
    Ground.WATER: (40, 92, 150),
}
# Dark wool hides here as well, or the map would undo it.
DARK_SHEEP, LIGHT_SHEEP = np.array((42, 66, 78)), np.array(theme.TEXT)


def draw_minimap(canvas: Canvas, field: Field, corner: tuple[float, float]) -> None:
    camera, wolves = field.camera, field.world.wolves
    if min(camera.view.size) >= camera.side * camera.tile:
        return
    box = FRect(0, 0, SIZE, SIZE).move_to(bottomright=corner)
    rect = canvas.pixels(box)
    picture = pygame.Surface(rect.size, depth=32)
    picture.fill(GROUNDS[Ground.OPEN])
    if field.scenery:
        land = _land(field.scenery, rect.width)
        left, top = (-round(((at + 0.5) / camera.side + 0.5) % 1 * rect.width) for at in (camera.x, camera.y))
        picture.fblits([(land, (left + x, top + y)) for x in (0, rect.width) for y in (0, rect.width)])
    dot = min(round(3 * canvas.scale), max(1, 2 * rect.width // camera.side))
    shown, pack = field.flock.shown, field.world.pack[1:]
    wool = DARK_SHEEP + (LIGHT_SHEEP - DARK_SHEEP) * gene_of(field.flock.sheep, "wool")[shown, None]
    _stipple(picture, camera, field.flock.places.real[shown], field.flock.places.imag[shown], wool, dot)
    _stipple(picture, camera, pack["x"], pack["y"], np.array(theme.SKY), 2 * dot)
    _stipple(picture, camera, wolves["x"], wolves["y"], np.array(theme.VERMILION), 2 * dot)
    canvas.panel(box.inflate(8, 8), theme.NIGHT, 8)
    canvas.surface.blit(picture, rect)
    seen = rect.scale_by(*(length / camera.tile / camera.side for length in camera.view.size))
    pygame.draw.rect(canvas.surface, theme.RULE, seen, max(1, round(canvas.scale)), border_radius=3)
    canvas.icon("paw", box.center, 15)


@lru_cache(maxsize=1)
def _land(scenery: Scenery, pixels: int) -> pygame.Surface:
    colours = np.array([GROUNDS.get(ground, theme.RULE) for ground in Ground], np.uint8)
    tiles = pygame.surfarray.make_surface(colours[scenery.terrain.T])
    return pygame.transform.smoothscale(
        pygame.transform.scale_by(tiles, 1 + 2 * pixels // tiles.width), (pixels, pixels)
    )


def _stipple(
    picture: pygame.Surface, camera: Camera, xs: np.ndarray, ys: np.ndarray, colours: np.ndarray, dot: int
) -> None:
    """Square dots, written straight to the pixels because there may be thousands."""
    pixels, room = pygame.surfarray.pixels2d(picture), picture.width - dot
    lefts, tops = (((offset / camera.side + 0.5) % 1 * room).astype(int) for offset in (xs - camera.x, ys - camera.y))
    across, down = np.indices((dot, dot)).reshape(2, -1, 1)
    pixels[lefts + across, tops + down] = (colours.astype(int) << picture.get_shifts()[:3]).sum(axis=-1)
