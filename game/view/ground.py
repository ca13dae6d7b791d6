"""The meadow: turf with a tuft on every tile, or soft patches of colour from far away."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game import resources
from game.view.camera import Camera

VARIANTS, STAGES = 12, 4
STAGE_STARTS = np.array((0.4, 0.72, 1), np.float32).reshape(-1, 1, 1)
STAGE_COLOURS = ((80, 111, 89), (76, 117, 91), (71, 126, 94), (66, 142, 100))
SMALLEST_TUFTS = 18  # pixels to a tile
SCATTER = 0.17  # tiles that a tuft may stray, which hides the grid

_dice = np.random.default_rng(0)
_VARIANT = _dice.integers(VARIANTS, size=(64, 64))
_STRAY = _dice.uniform(-SCATTER, SCATTER, size=(2, 64, 64))


@lru_cache(maxsize=2)
def turf(tile: int) -> Surface:
    return resources.resized(resources.art("turf"), 2 * tile / resources.ART_TILE).convert()


@lru_cache(maxsize=2)
def tufts(tile: int) -> tuple[list[Surface], np.ndarray]:
    """Every tuft, cropped so as to blend fewer pixels, and each one's offset from the centre of its tile."""
    cells = [resources.cell("grass", (VARIANTS, STAGES), v, stage) for stage in range(STAGES) for v in range(VARIANTS)]
    whole = [resources.resized(picture, tile / resources.ART_TILE) for picture in cells]
    crops = [picture.get_bounding_rect(6) for picture in whole]
    offsets = np.array([crop.topleft for crop in crops]) - whole[0].width // 2
    return [picture.subsurface(crop).copy() for picture, crop in zip(whole, crops, strict=True)], offsets


def draw_ground(surface: Surface, camera: Camera, grass: np.ndarray) -> None:
    columns, rows = camera.tiles_in_view()
    tiles = np.ix_(rows % camera.side, columns % camera.side)
    stages = (grass[tiles] >= STAGE_STARTS).sum(axis=0, dtype=np.uint8)
    xs, ys = camera.origin[0] + columns * camera.tile, camera.origin[1] + rows * camera.tile
    if camera.tile < SMALLEST_TUFTS or camera.bold:
        patches = pygame.surfarray.make_surface(stages.T)
        patches.set_palette(STAGE_COLOURS)
        surface.blit(resources.resized(patches.convert(), camera.tile), (xs[0], ys[0]))
        return
    _draw_turf(surface, camera)
    pattern = (tiles[0] % 64, tiles[1] % 64)
    kinds = stages * VARIANTS + _VARIANT[pattern]
    pictures, offsets = tufts(camera.tile)
    lefts = xs + (_STRAY[0][pattern] * camera.tile).astype(int) + offsets[kinds, 0]
    tops = ys[:, None] + (_STRAY[1][pattern] * camera.tile).astype(int) + offsets[kinds, 1]
    places = zip(kinds.ravel().tolist(), lefts.ravel().tolist(), tops.ravel().tolist(), strict=True)
    surface.fblits([(pictures[kind], (left, top)) for kind, left, top in places])


def _draw_turf(surface: Surface, camera: Camera) -> None:
    picture, view, (left, top) = turf(camera.tile), camera.view, camera.origin
    step = picture.width
    for x in range(view.left - (view.left - left) % step, view.right, step):
        for y in range(view.top - (view.top - top) % step, view.bottom, step):
            surface.blit(picture, (x, y))
