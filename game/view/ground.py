"""The ground: turf with a tuft on every tile, or soft patches of colour from far away, and any terrain upon it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui import resources
from game.ui.theme import Colour
from game.view.camera import Camera
from game.view.scenery import Scenery

VARIANTS, STAGES = 12, 4
STAGE_STARTS = np.array((0.4, 0.72, 1), np.float32).reshape(-1, 1, 1)
SMALLEST_TUFTS = 18  # pixels to a tile
SCATTER = 0.17  # tiles that a tuft may stray, which hides the grid
REACH = 1 + SCATTER  # tiles from its own centre that a tuft may cover

_dice = np.random.default_rng(0)
_VARIANT = _dice.integers(VARIANTS, size=(64, 64))
_STRAY = _dice.uniform(-SCATTER, SCATTER, size=(2, 64, 64))


class Land(NamedTuple):
    turf: str
    grass: str
    stage_colours: tuple[Colour, ...]


MEADOW = Land("turf", "grass", ((80, 111, 89), (76, 117, 91), (71, 126, 94), (66, 142, 100)))
MOOR = Land("moor-turf", "moor-grass", ((102, 110, 85), (100, 115, 85), (98, 122, 84), (98, 134, 84)))


@lru_cache(maxsize=2)
def turf(land: Land, tile: int) -> Surface:
    return resources.resized(resources.art(land.turf), 2 * tile / resources.ART_TILE).convert()


@lru_cache(maxsize=2)
def tufts(land: Land, tile: int) -> tuple[list[Surface], np.ndarray]:
    """Every tuft, cropped so as to blend fewer pixels, and each one's offset from the centre of its tile."""
    cells = [
        resources.cell(land.grass, (VARIANTS, STAGES), v, stage) for stage in range(STAGES) for v in range(VARIANTS)
    ]
    whole = [resources.resized(picture, tile / resources.ART_TILE) for picture in cells]
    crops = [picture.get_bounding_rect(6) for picture in whole]
    offsets = np.array([crop.topleft for crop in crops]) - whole[0].width // 2
    return [picture.subsurface(crop).copy().premul_alpha() for picture, crop in zip(whole, crops, strict=True)], offsets


def _stages(grass: np.ndarray) -> np.ndarray:
    return np.asarray((grass >= STAGE_STARTS).sum(axis=0, dtype=np.uint8))


def _patches(land: Land, stages: bytes, size: tuple[int, int], tile: int) -> Surface:
    patches = pygame.image.frombytes(stages, size, "P")
    patches.set_palette(land.stage_colours)
    return resources.resized(patches.convert(), tile)


class Ground:
    """Blending every tuft is the dearest part of a frame. So it keeps its last picture, and paints what has changed."""

    def __init__(self, camera: Camera, scenery: Scenery | None = None) -> None:
        self.camera, self.scenery, self.land = camera, scenery, MOOR if scenery else MEADOW
        self.picture = Surface((0, 0))
        self.tile, self.origin, self.grass = 0, (0, 0), np.zeros(0)  # as the picture shows them
        self._patches = lru_cache(maxsize=1)(_patches)

    def draw(self, surface: Surface, grass: np.ndarray) -> None:
        """A change of grass must come in a new array."""
        camera, view = self.camera, self.camera.view
        columns, rows = camera.tiles_in_view()
        tiles = np.ix_(rows % camera.side, columns % camera.side)
        stages, origin = _stages(grass[tiles]), (camera.origin[0] - view.left, camera.origin[1] - view.top)
        xs, ys = origin[0] + columns * camera.tile, origin[1] + rows * camera.tile
        if camera.tile < SMALLEST_TUFTS or camera.bold:
            patches = self._patches(self.land, stages.tobytes(), (len(columns), len(rows)), camera.tile)
            surface.blit(patches, (view.left + xs[0], view.top + ys[0]))
            if self.scenery:
                surface.fblits(self.scenery.patches(view))
            return
        pattern = (tiles[0] % 64, tiles[1] % 64)
        kinds, (pictures, offsets) = stages * VARIANTS + _VARIANT[pattern], tufts(self.land, camera.tile)
        lefts = xs + (_STRAY[0][pattern] * camera.tile).astype(int) + offsets[kinds, 0]
        tops = ys[:, None] + (_STRAY[1][pattern] * camera.tile).astype(int) + offsets[kinds, 1]

        if (self.picture.size, self.tile) != (view.size, camera.tile):
            self.picture, self.tile, self.grass = Surface(view.size), camera.tile, grass
            stale = [self.picture.get_rect()]
        else:
            stale = self._scroll(origin[0] - self.origin[0], origin[1] - self.origin[1])
        reach = math.ceil(REACH * camera.tile)
        if grass is not self.grass:
            changed = np.argwhere(stages != _stages(self.grass[tiles]))
            stale += [Rect(xs[column] - reach, ys[row] - reach, 2 * reach, 2 * reach) for row, column in changed]
        if sum(box.width * box.height for box in stale) > view.width * view.height / 2:
            stale = [self.picture.get_rect()]
        self.origin, self.grass = origin, grass

        for box in stale:
            near = (
                slice(*np.searchsorted(ys, (box.top - reach, box.bottom + reach))),
                slice(*np.searchsorted(xs, (box.left - reach, box.right + reach))),
            )
            self._paint(box, pictures, zip(*(of[near].ravel().tolist() for of in (kinds, lefts, tops)), strict=True))
        surface.blit(self.picture, view)

    def _scroll(self, across: int, down: int) -> list[Rect]:
        """Returns the strips that this uncovers."""
        width, height = self.picture.size
        self.picture.scroll(across, down)
        upright = Rect(0 if across > 0 else width + across, 0, abs(across), height)
        level = Rect(0, 0 if down > 0 else height + down, width, abs(down))
        return [strip for strip in (upright, level) if strip]

    def _paint(self, box: Rect, pictures: list[Surface], places: Iterable[tuple[int, ...]]) -> None:
        self.picture.set_clip(box)
        sod, (left, top) = turf(self.land, self.tile), self.origin
        for x in range(box.left - (box.left - left) % sod.width, box.right, sod.width):
            for y in range(box.top - (box.top - top) % sod.width, box.bottom, sod.width):
                self.picture.blit(sod, (x, y))
        self.picture.fblits([(pictures[kind], (x, y)) for kind, x, y in places], pygame.BLEND_PREMULTIPLIED)
        if self.scenery:
            left, top = self.camera.view.topleft
            patches = self.scenery.patches(box.move(left, top).clip(self.camera.view))
            self.picture.fblits([(patch, (x - left, y - top)) for patch, (x, y) in patches])
        self.picture.set_clip(None)
