"""Draws the sheep, gliding between ticks."""

from __future__ import annotations

import numpy as np
import pygame
from pygame import Surface

import sim
from game import resources
from game.view import sheep_art
from game.view.camera import Camera

Sprite = tuple[Surface, tuple[int, int]]
WOOL_SHADES, LENGTHS = 10, 5
LOOKS = (WOOL_SHADES, LENGTHS, LENGTHS, 2, 2, len(sheep_art.POSES))  # wool, legs, ears, lamb, facing left, pose
SMALLEST_DETAIL = 14  # pixels to a tile, below which only wool shows
WARDROBE_BYTES = 40_000_000
FEET_BELOW_TILE = 0.35
ALARMED = 0.2
LAMB_TICKS = 25
TICKS_BETWEEN_TURNS = 3  # a sheep that changes its mind at once steps back rather than spinning round


class Wardrobe(dict[int, Surface]):
    """Sheep pictures by look, drawn when first wanted. The oldest make room for new ones."""

    def __init__(self, tile: int) -> None:
        self.tile = tile
        self.capacity = WARDROBE_BYTES / (4 * sheep_art.SIZE.x * sheep_art.SIZE.y * tile**2)

    def __missing__(self, look: int) -> Surface:
        wool, legs, ears, lamb, left, pose = map(int, np.unravel_index(look, LOOKS))
        genes = (wool / (WOOL_SHADES - 1), legs / (LENGTHS - 1), ears / (LENGTHS - 1))
        if len(self) > self.capacity:
            del self[next(iter(self))]
        self[look] = pygame.transform.flip(sheep_art.draw_sheep(self.tile, *genes, pose, bool(lamb)), bool(left), False)
        return self[look]


class FlockView:
    def __init__(self, world: sim.World) -> None:
        self.world = world
        self.wardrobe = Wardrobe(1)
        self.sheep = world.sheep[:0]
        self.left = np.zeros(0, bool)
        self.turned_at = np.zeros(0, int)
        self.startled = self.sheep
        self.refresh()

    def refresh(self) -> None:
        """Fetch the sheep, carrying over which way each one was drawn facing."""
        before, sheep, tick = self.sheep, self.world.sheep, self.world.tick
        sheep = sheep.take(np.argsort(sheep["id"]))
        _, now, then = np.intersect1d(sheep["id"], before["id"], assume_unique=True, return_indices=True)
        left, turned_at, was_alarmed = sheep["id"] % 2 == 0, np.full(len(sheep), -9), np.zeros(len(sheep), bool)
        left[now], turned_at[now] = self.left[then], self.turned_at[then]
        was_alarmed[now] = before["alarm"][then] > ALARMED
        turning = np.where(left, sheep["dx"] > 0, sheep["dx"] < 0) & (tick - turned_at >= TICKS_BETWEEN_TURNS)
        self.sheep, self.left, self.turned_at = sheep, left ^ turning, np.where(turning, tick, turned_at)
        self.startled = sheep[(sheep["alarm"] > ALARMED) & ~was_alarmed]
        # Sheep that share a tile each keep to their own corner of it.
        self.stray = 0.16 * np.exp(2.4j * sheep["id"])

    def places(self) -> tuple[np.ndarray, np.ndarray]:
        xs, ys = self._true_places()
        return xs + self.stray.real, ys + self.stray.imag

    def _true_places(self) -> tuple[np.ndarray, np.ndarray]:
        sheep, behind = self.sheep, 1 - self.world.phase
        return sheep["x"] - sheep["dx"] * behind, sheep["y"] - sheep["dy"] * behind

    def in_reach(self, camera: Camera) -> int | None:
        """The index of the sheep to ring as the one that a bite would take."""
        player, (xs, ys) = self.world.player, self._true_places()
        gaps = np.hypot(camera.shortest(xs - player.x), camera.shortest(ys - player.y))
        ready = len(gaps) and not player.eating and not player.recovering
        return int(gaps.argmin()) if ready and gaps.min() <= self.world.config.player.reach else None

    def _looks(self, tile: int) -> np.ndarray:
        sheep = self.sheep
        wool = np.rint(sheep["wool"] * (WOOL_SHADES - 1)).astype(int)
        lamb = is_lamb(sheep)
        if tile < SMALLEST_DETAIL:
            return np.asarray(np.ravel_multi_index((wool, LENGTHS // 2, LENGTHS // 2, lamb, self.left, 0), LOOKS))
        legs, ears = (np.rint(sheep[gene] * (LENGTHS - 1)).astype(int) for gene in ("legs", "ears"))
        alarmed = sheep["alarm"] > ALARMED
        step = (int(self.world.phase * sheep_art.STEPS) + sheep["id"]) % sheep_art.STEPS
        pose = np.select(
            [(sheep["dx"] != 0) | (sheep["dy"] != 0), alarmed, sheep["action"] == sim.Action.EAT],
            [np.where(alarmed, sheep_art.BOLT, sheep_art.WALK) + step, sheep_art.ALERT, sheep_art.GRAZE + step // 2],
            sheep_art.STAND,
        )
        return np.asarray(np.ravel_multi_index((wool, legs, ears, lamb, self.left, pose), LOOKS))

    def sprites(self, camera: Camera) -> list[Sprite]:
        """The sheep in view from back to front."""
        tile = camera.tile
        if self.wardrobe.tile != tile:
            self.wardrobe = Wardrobe(tile)
        xs, ys = camera.project(*self.places())
        near = camera.view.inflate(3 * tile, 3 * tile)
        seen = np.flatnonzero((xs > near.left) & (xs < near.right) & (ys > near.top) & (ys < near.bottom))
        seen = seen[np.argsort(ys[seen])]
        lefts = (xs[seen] - sheep_art.FEET.x * tile).astype(int).tolist()
        tops = (ys[seen] + (FEET_BELOW_TILE - sheep_art.FEET.y) * tile).astype(int).tolist()
        pictures = map(self.wardrobe.__getitem__, self._looks(tile)[seen].tolist())
        return list(zip(pictures, zip(lefts, tops, strict=True), strict=True))

    def alarms(self, camera: Camera) -> list[Sprite]:
        """A mark over each sheep that hears a wolf close by."""
        alarmed, mark = self.sheep["alarm"] > ALARMED, resources.icon("alarm", round(0.48 * camera.tile))
        xs, ys = camera.project(*(axis[alarmed] for axis in self.places()))
        tops = ys - (1.2 + 0.42 * self.sheep["legs"][alarmed] - 0.5 * is_lamb(self.sheep[alarmed])) * camera.tile
        return [(mark, (int(x) - mark.width // 2, int(top))) for x, top in zip(xs, tops, strict=True)]


def is_lamb(sheep: np.ndarray) -> np.ndarray:
    return np.asarray((sheep["age"] < LAMB_TICKS) & (sheep["generation"] > 0))
