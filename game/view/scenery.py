"""Puts thickets, rocks and water on the screen, and animals among them."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np
import pygame
from pygame import Rect, Surface

from game.view.biomes import MOOR, PLAIN, Biome
from game.view.camera import FEET_BELOW_TILE, Camera, Figure, Sprite, block_of
from game.view.landscape import Landscape, landscape_for
from sim import Ground

GLINT = (150, 196, 214)
PATCHES_AHEAD, PAINTED_AHEAD_IN_A_FRAME = 2, 3


def _cells(box: Rect) -> Iterator[tuple[int, int]]:
    return product(range(box.left, box.right), range(box.top, box.bottom))


class Scenery:
    def __init__(self, camera: Camera, terrain: np.ndarray, biome: Biome = MOOR) -> None:
        self.camera, self.terrain, self.biome = camera, terrain, biome
        self.tile = 0
        self.landscape: Landscape
        self._surroundings, self._ahead = Rect(), deque[tuple[int, int]]()  # in patches
        self._waters: tuple[Rect, list[tuple[float, float, float]]] = Rect(), []

    @property
    def look(self) -> Biome:
        return PLAIN if self.camera.bold else self.biome

    def patches(self, box: Rect) -> Iterator[Sprite]:
        """Pictures of all that lies in a box of the screen."""
        left, top = self._corner()
        width = self.landscape.span * self.tile
        for column, row in _cells(self._patches_in(box)):
            if patch := self._patch(column, row):
                yield patch, (left + column * width, top + row * width)

    def paint_ahead(self) -> None:
        """Paint a little of what lies just out of sight, or a whole row of patches would fall due in one frame."""
        in_view = self._patches_in(self.camera.view)
        surroundings, known = in_view.inflate(2 * PATCHES_AHEAD, 2 * PATCHES_AHEAD), self._surroundings
        if surroundings != known:
            new = (at for at in _cells(surroundings) if not (known.collidepoint(at) or in_view.collidepoint(at)))
            self._ahead = deque([*filter(surroundings.collidepoint, self._ahead), *new])
            self._surroundings = surroundings
        for _ in range(min(PAINTED_AHEAD_IN_A_FRAME, len(self._ahead))):
            self._patch(*self._ahead.popleft())

    def _patches_in(self, box: Rect) -> Rect:
        left, top = self._corner()
        width = self.landscape.span * self.tile
        column, row = (box.left - left) // width, (box.top - top) // width
        return Rect(
            column, row, (box.right - 1 - left) // width + 1 - column, (box.bottom - 1 - top) // width + 1 - row
        )

    def _patch(self, column: int, row: int) -> Surface | None:
        span, side = self.landscape.span, self.camera.side
        return self.landscape.patch(column * span % side, row * span % side)

    def draw_among(self, surface: Surface, figures: Iterable[Figure]) -> None:
        """Draw figures in order, each followed by whatever stands in front of it."""
        (left, top), tile, side = self._corner(), self.tile, self.camera.side
        near, clip = self.landscape.near, surface.get_clip()
        for figure in figures:
            figure.draw(surface)
            picture, (x, _) = figure.sprites[-1]
            column, row = (x + picture.width // 2 - left) // tile, int(figure.feet - top) // tile
            if not (figure.sinks and near[row % side][column % side]):
                continue
            props, boxes = self.landscape.props_round(column % side, row % side)
            across, down = left + column * tile, top + row * tile
            if not props or props[-1].root <= (feet := figure.feet - down):
                continue
            box = figure.box()
            met = map(props.__getitem__, box.move(-across, -down).collidelistall(boxes))
            surface.set_clip(box.clip(clip))
            surface.fblits([(picture, (at.x + across, at.y + down)) for root, picture, at in met if root > feet])
            surface.set_clip(clip)

    def draw_glints(self, surface: Surface, seconds: float) -> None:
        """Light that comes and goes on open water."""
        (left, top), tiles, tile = self._corner(), self.camera.tiles_in_view(), self.tile
        if tiles != self._waters[0]:
            self._waters = tiles, list(self._glints_in(tiles))
        for x, y, phase in self._waters[1]:
            if (length := round(0.3 * tile * math.sin(1.1 * seconds + phase))) > 1:
                glint = Rect(0, 0, length, max(1, tile // 26)).move_to(center=(x * tile, y * tile))
                pygame.draw.ellipse(surface, GLINT, glint.move(left, top))

    def _glints_in(self, tiles: Rect) -> Iterator[tuple[float, float, float]]:
        side = self.camera.side
        for row, column in (np.argwhere(block_of(self.terrain, tiles) == Ground.WATER) + tiles.topleft[::-1]).tolist():
            phase = 2.4 * (column % side) + 1.7 * (row % side) ** 2
            yield column + 0.5 + 0.12 * math.sin(3 * phase), row + 0.55 + 0.15 * math.cos(5 * phase), phase

    def _corner(self) -> tuple[int, int]:
        """The pixel at the corner of tile (0, 0), which lies as far down as an animal's feet do."""
        camera, (left, top) = self.camera, self.camera.origin
        if camera.tile != self.tile or self.landscape.biome is not self.look:
            self.tile, self.landscape = camera.tile, landscape_for(self.terrain.tobytes(), camera.tile, self.look)
            self._surroundings = Rect()
        return left - self.tile // 2, top - self.tile // 2 + round(FEET_BELOW_TILE * camera.figure)
