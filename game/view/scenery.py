"""Puts thickets, rocks and water on the screen, and animals among them."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import pygame
from pygame import Rect, Surface

from game.view.camera import FEET_BELOW_TILE, Camera, Figure, Sprite
from game.view.landscape import Landscape, landscape_for
from sim import Ground

GLINT = (150, 196, 214)


class Scenery:
    def __init__(self, camera: Camera, terrain: np.ndarray) -> None:
        self.camera, self.terrain = camera, terrain
        self.tile = 0
        self.landscape: Landscape

    def patches(self, box: Rect) -> Iterator[Sprite]:
        """Pictures of all that lies in a box of the screen."""
        left, top = self._corner()
        span, width, side = self.landscape.span, self.landscape.span * self.tile, self.camera.side
        for row in range((box.top - top) // width, (box.bottom - 1 - top) // width + 1):
            for column in range((box.left - left) // width, (box.right - 1 - left) // width + 1):
                if patch := self.landscape.patch(column * span % side, row * span % side):
                    yield patch, (left + column * width, top + row * width)

    def draw_among(self, surface: Surface, figures: Iterable[Figure]) -> None:
        """Draw figures in order, each followed by whatever stands in front of it."""
        (left, top), tile, side = self._corner(), self.tile, self.camera.side
        for figure in figures:
            box, feet = figure.draw(surface).move(-left, -top), figure.feet - top
            column, row = box.centerx // tile, int(feet // tile)
            if not (figure.sinks and box and self.landscape.near[row % side, column % side]):
                continue
            across, down = left + column * tile, top + row * tile
            box, feet = box.move(-column * tile, -row * tile), feet - row * tile
            props, boxes = self.landscape.props_round(column % side, row % side)
            for root, picture, at in map(props.__getitem__, box.collidelistall(boxes)):
                if root > feet:
                    shared = at.clip(box)
                    surface.blit(picture, shared.move(across, down), shared.move(-at.left, -at.top))

    def draw_glints(self, surface: Surface, seconds: float) -> None:
        """Light that comes and goes on open water."""
        (left, top), (columns, rows), side = self._corner(), self.camera.tiles_in_view(), self.camera.side
        down, across = np.nonzero(self.terrain[np.ix_(rows % side, columns % side)] == Ground.WATER)
        glints = []
        for column, row in zip(columns[across].tolist(), rows[down].tolist(), strict=True):
            phase = 2.4 * (column % side) + 1.7 * (row % side) ** 2
            if (length := round(0.3 * self.tile * math.sin(1.1 * seconds + phase))) > 1:
                x, y = column + 0.5 + 0.12 * math.sin(3 * phase), row + 0.55 + 0.15 * math.cos(5 * phase)
                glints.append(
                    Rect(0, 0, length, max(1, self.tile // 26)).move_to(center=(x * self.tile, y * self.tile))
                )
        for glint in glints:
            pygame.draw.ellipse(surface, GLINT, glint.move(left, top))

    def _corner(self) -> tuple[int, int]:
        """The pixel at the corner of tile (0, 0), which lies as far down as an animal's feet do."""
        camera, (left, top) = self.camera, self.camera.origin
        if camera.tile != self.tile:
            self.tile, self.landscape = camera.tile, landscape_for(self.terrain.tobytes(), camera.tile)
        return left - self.tile // 2, top - self.tile // 2 + round(FEET_BELOW_TILE * camera.figure)
