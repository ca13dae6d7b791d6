"""Chooses each sheep's picture, and where on the screen it goes."""

from collections.abc import Iterable

import numpy as np
import pygame
from pygame import Surface

from game import resources
from game.view import sheep_art
from game.view.motion import Motion

Sprite = tuple[Surface, tuple[int, int]]
WOOL_SHADES, LENGTHS = 10, 5
LOOKS = (WOOL_SHADES, LENGTHS, LENGTHS, 2, 2, len(sheep_art.POSES))  # wool, legs, ears, lamb, facing left, pose
SMALLEST_DETAIL = 14  # pixels to a tile, below which only wool shows
WARDROBE_BYTES = 24_000_000
FEET_BELOW_TILE = 0.35
LAMB_TICKS = 25


class Wardrobe(dict[int, Surface]):
    """Sheep pictures by look, drawn when first wanted. The oldest make room for new ones."""

    def __init__(self, tile: int) -> None:
        self.tile = tile
        self.capacity = WARDROBE_BYTES / (4 * sheep_art.SIZE.x * sheep_art.SIZE.y * tile**2)

    def __missing__(self, look: int) -> Surface:
        wool, legs, ears, lamb, left, pose = map(int, np.unravel_index(look, LOOKS))
        genes = (wool / (WOOL_SHADES - 1), legs / (LENGTHS - 1), ears / (LENGTHS - 1))
        picture = sheep_art.draw_sheep(self.tile, *genes, pose, bool(lamb))
        return self.hang(look, pygame.transform.flip(picture, bool(left), False))

    def hang(self, look: int, picture: Surface) -> Surface:
        if len(self) > self.capacity:
            del self[next(iter(self))]
        self[look] = picture
        return picture


class FlockView(Motion):
    wardrobe = Wardrobe(1)

    def sprites(self) -> Iterable[Sprite]:
        """The sheep in view, from back to front."""
        tile = self.camera.figure
        if self.wardrobe.tile != tile:
            self.wardrobe = type(self.wardrobe)(tile)
        seen, xs, ys = self._in_view()
        return zip(
            self._pictures(seen),
            _pixels(xs - sheep_art.FEET.x * tile, ys + (FEET_BELOW_TILE - sheep_art.FEET.y) * tile),
            strict=True,
        )

    def alarms(self) -> Iterable[Sprite]:
        """A mark over each sheep that hears a wolf close by."""
        tile, (seen, xs, ys) = self.camera.figure, self._in_view()
        mark, alarmed = resources.icon("alarm", round(0.48 * tile)), self.memory["alarmed"][seen]
        tops = ys - tile * (1.2 + 0.42 * self.sheep["legs"] - 0.5 * self._lambs())[seen]
        return ((mark, corner) for corner in _pixels(xs[alarmed] - mark.width / 2, tops[alarmed]))

    def _pictures(self, seen: np.ndarray) -> Iterable[Surface]:
        return map(self.wardrobe.__getitem__, self._looks(self.camera.tile)[seen].tolist())

    def _in_view(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        xs, ys = self.camera.project(self.places.real, self.places.imag)
        near = self.camera.view.inflate(3 * self.camera.tile, 3 * self.camera.tile)
        seen = np.flatnonzero((xs > near.left) & (xs < near.right) & (ys > near.top) & (ys < near.bottom))
        seen = seen[np.argsort(ys[seen])]
        return seen, xs[seen], ys[seen]

    def _lambs(self) -> np.ndarray:
        return np.asarray((self.sheep["age"] < LAMB_TICKS) & (self.sheep["generation"] > 0))

    def _looks(self, tile: int) -> np.ndarray:
        sheep, lamb, left, alarmed = self.sheep, self._lambs(), self.memory["left"], self.memory["alarmed"]
        wool = np.rint(sheep["wool"] * (WOOL_SHADES - 1)).astype(int)
        if tile < SMALLEST_DETAIL:
            return np.asarray(np.ravel_multi_index((wool, LENGTHS // 2, LENGTHS // 2, lamb, left, 0), LOOKS))
        legs, ears = (np.rint(sheep[gene] * (LENGTHS - 1)).astype(int) for gene in ("legs", "ears"))
        strides = (self.world.tick + self.world.phase) * np.where(alarmed, 1, 0.5)
        step = ((strides * sheep_art.STEPS).astype(int) + sheep["id"]) % sheep_art.STEPS
        mood = np.select([alarmed, self.grazing], [sheep_art.ALERT, sheep_art.GRAZE], sheep_art.CALM)
        pose = mood + np.where(self.walking, 1 + step, 0)
        return np.asarray(np.ravel_multi_index((wool, legs, ears, lamb, left, pose), LOOKS))


def _pixels(xs: np.ndarray, ys: np.ndarray) -> Iterable[tuple[int, int]]:
    return zip(xs.astype(int).tolist(), ys.astype(int).tolist(), strict=True)
