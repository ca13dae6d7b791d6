"""Chooses each sheep's picture, and where on the screen it goes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.ui import resources
from game.ui.theme import Colour
from game.view.camera import FEET_BELOW_TILE, Sprite
from game.view.motion import Motion
from game.view.postures import ALERT, CALM, GRAZE, STEPS
from game.view.sheep_art import Build, Layer, Sheep, named
from game.view.sprite_cache import LENGTHS, WOOL_SHADES, SpriteCache, looks_of, sprite_cache_for

SMALLEST_DETAIL = 14  # pixels to a tile, below which only wool shows
LAMB_TICKS = 25


class Tint(NamedTuple):
    by: str
    title: str
    colours: tuple[Colour, ...]
    labels: tuple[str, ...]  # one for each colour
    dyes: np.ndarray  # for each sheep of the view, an index into the colours


class FlockView(Motion):
    tint: Tint | None = None

    def refresh(self) -> None:
        self.tint = None  # it was for the sheep as they were
        super().refresh()

    def row_of(self, sheep_id: int) -> int | None:
        rows = np.flatnonzero(self.sheep["id"] == sheep_id)
        return int(rows[0]) if len(rows) else None

    def looks(self, row: int) -> Sheep:
        return Sheep.of(named(self.sheep[row]), LENGTHS - 1)._replace(build=Build(self._builds()[row]))

    def sprites(self) -> Iterable[Sprite]:
        """The sheep in view, from back to front."""
        cache, (seen, xs, ys) = sprite_cache_for(self.camera.figure), self._in_view()
        if not len(seen):
            return ()
        looks, worn = np.unique(self._looks(cache)[seen], return_inverse=True)
        pictures, lefts, tops = zip(*map(cache.__getitem__, looks.tolist()), strict=True)
        corners = _pixels(xs + np.array(lefts)[worn], ys + FEET_BELOW_TILE * cache.tile + np.array(tops)[worn])
        return zip(map(pictures.__getitem__, worn.tolist()), corners, strict=True)

    def marks(self) -> Iterable[Sprite]:
        """A mark over each sheep that hears a wolf close by."""
        tile, (seen, xs, ys) = self.camera.figure, self._in_view()
        mark, alarmed = resources.icon("alarm", round(0.48 * tile)), self.memory["alarmed"][seen]
        tops = ys - tile * (1.2 + 0.42 * gene_of(self.sheep, "legs") - 0.5 * (self._builds() == Build.LAMB))[seen]
        return ((mark, corner) for corner in _pixels(xs[alarmed] - mark.width / 2, tops[alarmed]))

    def _in_view(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        xs, ys = self.camera.project(self.places.real, self.places.imag)
        near = self.camera.view.inflate(3 * self.camera.tile, 3 * self.camera.tile)
        seen = np.flatnonzero((xs > near.left) & (xs < near.right) & (ys > near.top) & (ys < near.bottom))
        seen = seen[np.argsort(ys[seen].astype(np.int16), kind="stable")]
        return seen, xs[seen], ys[seen]

    def _builds(self) -> np.ndarray:
        return np.where((self.sheep["age"] < LAMB_TICKS) & (self.sheep["generation"] > 0), Build.LAMB, Build.EWE)

    def _graded(self, gene: str, grades: int = LENGTHS) -> np.ndarray:
        return np.asarray(np.rint(gene_of(self.sheep, gene) * (grades - 1)), int)

    def _coats(self, cache: SpriteCache) -> tuple[np.ndarray | int, np.ndarray, np.ndarray | int]:
        """The first fields of each sheep's look."""
        if self.tint:  # A dye shows truest on the lightest wool.
            dyes = np.array(list(map(cache.dye_number, self.tint.colours)))
            return dyes[self.tint.dyes], self.memory["left"], WOOL_SHADES - 1
        return 0, self.memory["left"], self._graded("wool", WOOL_SHADES)

    def _looks(self, cache: SpriteCache) -> np.ndarray:
        coats, alarmed = self._coats(cache), self.memory["alarmed"]
        if self.camera.tile < SMALLEST_DETAIL:
            return looks_of(*coats, LENGTHS // 2, LENGTHS // 2, 0, self._builds(), CALM, Layer.WHOLE)
        strides = (self.world.tick + self.world.phase) * np.where(alarmed, 1, 0.5)
        step = ((strides * STEPS).astype(int) + self.sheep["id"]) % STEPS
        pose = np.where(alarmed, ALERT, np.where(self.grazing, GRAZE, CALM)) + np.where(self.walking, 1 + step, 0)
        return looks_of(*coats, *map(self._graded, ("legs", "ears", "horns")), self._builds(), pose, Layer.WHOLE)


def gene_of(sheep: np.ndarray, gene: str) -> np.ndarray:
    has_it = gene in (sheep.dtype.names or ())
    return np.asarray(sheep[gene]) if has_it else np.full(len(sheep), getattr(Sheep(), gene))


def _pixels(xs: np.ndarray, ys: np.ndarray) -> Iterable[tuple[int, int]]:
    return zip(xs.astype(int).tolist(), ys.astype(int).tolist(), strict=True)
