"""A window onto the torus that follows a point, so that the world has no edge to meet."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from pygame import Rect, Surface

Coordinate = TypeVar("Coordinate", float, np.ndarray)
Sprite = tuple[Surface, tuple[int, int]]
FEET_BELOW_TILE = 0.35
USUAL_ROWS = 15
ZOOM_STEP = 1.3
CLOSEST = -2
SMALLEST_FIGURE = 18
BOLD_FIGURES = 1.7
FOLLOW_RATE = 7  # a second: the wolf leads the camera a little, which shows that a key has been answered


class Figure(NamedTuple):
    """An animal on the screen. One whose feet are lower stands in front."""

    feet: float
    sprites: list[Sprite]
    opacity: float = 1
    sinks: bool = True  # into a thicket
    forward: float = 0  # pixels by which it is brought in front of other animals

    def order(self) -> float:
        return self.feet + self.forward

    def draw(self, surface: Surface) -> None:
        if self.opacity == 1:
            surface.fblits(self.sprites)
            return
        for picture, corner in self.sprites:
            picture.set_alpha(round(255 * self.opacity))
            surface.blit(picture, corner)
            picture.set_alpha(255)  # Pictures are shared, so each is made opaque again.

    def box(self) -> Rect:
        boxes = [Rect(corner, picture.size) for picture, corner in self.sprites]
        return boxes[0].unionall(boxes)


class Camera:
    def __init__(self, side: int, x: float, y: float) -> None:
        self.side = side
        self.x, self.y = float(x), float(y)  # numpy's own are slow to round
        self.level = 0
        self.tile = 1
        self.bold = False  # large animals on plain ground, for an audience
        self.view = Rect()
        self.shake = (0.0, 0.0)

    def zoom(self, steps_out: int) -> None:
        whole_world = math.ceil(math.log(self.side / USUAL_ROWS, ZOOM_STEP))
        self.level = max(CLOSEST, min(self.level + steps_out, whole_world))

    def frame(self, viewport: Rect) -> None:
        """Choose the tile size. The view is never wider than the world, so nothing is seen twice."""
        rows = max(min(self.side, USUAL_ROWS * ZOOM_STEP**self.level), USUAL_ROWS * ZOOM_STEP**CLOSEST)
        self.tile = max(1, int(viewport.height / rows))
        span = self.side * self.tile
        self.view = Rect(0, 0, span, span).move_to(center=viewport.center).clip(viewport)

    def follow(self, x: float, y: float, seconds: float = math.inf) -> None:
        pull = 1 - math.exp(-FOLLOW_RATE * seconds)
        self.x += self.shortest(x - self.x) * pull
        self.y += self.shortest(y - self.y) * pull

    def shortest(self, offset: Coordinate) -> Coordinate:
        if isinstance(offset, np.ndarray):  # numpy's remainder takes several times as long
            return np.asarray(offset - self.side * np.floor(offset / self.side + 0.5))
        return (offset + self.side / 2) % self.side - self.side / 2

    def between(self, start: complex, end: complex) -> complex:
        return complex(self.shortest(end.real - start.real), self.shortest(end.imag - start.imag))

    @property
    def figure(self) -> int:
        """The tile size at which to draw animals. From far away they are enlarged, or they would be specks."""
        return max(round(self.tile * (BOLD_FIGURES if self.bold else 1)), min(2 * self.tile + 2, SMALLEST_FIGURE))

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of tile (0, 0), on the unrolled plane that the camera roams."""
        return (
            self.view.centerx - round((self.x + self.shake[0]) * self.tile),
            self.view.centery - round((self.y + self.shake[1]) * self.tile),
        )

    def project(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        """The pixel of the copy of a place that is nearest the camera."""
        left, top = self.origin
        return (
            left + (self.x + self.shortest(x - self.x)) * self.tile,
            top + (self.y + self.shortest(y - self.y)) * self.tile,
        )

    def tiles_in_view(self) -> Rect:
        """Unwrapped columns and rows, with a margin for art that overhangs its tile."""
        (left, top), view, tile = self.origin, self.view, self.tile
        column, row = (view.left - left) // tile - 1, (view.top - top) // tile - 1
        return Rect(column, row, (view.right - left) // tile + 3 - column, (view.bottom - top) // tile + 3 - row)


def block_of(grid: np.ndarray, tiles: Rect) -> np.ndarray:
    """The part of a torus that lies in a box of unwrapped tiles."""
    rows = grid.take(np.arange(tiles.top, tiles.bottom) % len(grid), 0)
    return np.asarray(rows.take(np.arange(tiles.left, tiles.right) % len(grid), 1))
