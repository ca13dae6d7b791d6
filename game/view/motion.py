"""Turns the sheep's hops from tile to tile into a walk."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

import sim
from game.view.camera import Camera

ALARMED = 0.2
GLIDE_TICKS = 3
TICKS_BETWEEN_TURNS = 3  # a sheep that changes its mind at once steps back rather than spinning round
HEAD_DOWN_TICKS = 3
EXACT_WITHIN, GLIDING_BEYOND = 1.5, 4.5  # in reaches of the wolf's bite
STRAY = 0.16  # tiles: sheep that share a tile each keep to their own corner of it
# With more ticks than this to a frame, for this many frames, the flock is a blur and details are not worth their time.
HURRIED_TICKS, HURRIED_FRAMES = 4, 3
_WAYS = np.exp(2.4j * np.arange(233))  # to stray in, by id
LONG_AGO = -99
MEMORY = np.dtype(
    [("moves", complex, GLIDE_TICKS), ("left", bool), ("turned_at", int), ("ate_at", int), ("alarmed", bool)]
)
NO_PLAYER = SimpleNamespace(x=0, y=0, dx=0, dy=0, running=False, eating=0, recovering=0, stunned=0, move=-1, noise=0)


def drawn_player(world: sim.World) -> Any:
    """The player's wolf, or a still one in the corner of a world that has none."""
    return world.player or NO_PLAYER


class Motion:
    """The living sheep, in order of id, and what each has lately been seen to do. Places are complex: x + yi."""

    memory_type: np.dtype = MEMORY
    shows_hidden = False
    haste = 0
    stray = STRAY

    def __init__(self, world: sim.World, camera: Camera) -> None:
        self.world, self.camera = world, camera
        self.tick = world.tick
        self.sheep = world.sheep[:0]
        self.memory = np.zeros(0, self.memory_type)
        self.refresh()

    def refresh(self) -> None:
        """Call after a tick or a kill."""
        sheep, tick = self.world.sheep, self.world.tick
        sheep = sheep.take(np.argsort(sheep["id"]))
        then = np.searchsorted(self.sheep["id"], sheep["id"])
        known = then < len(self.sheep)
        known[known] = self.sheep["id"][then[known]] == sheep["id"][known]
        memory = self.memory.take(then, mode="clip") if known.any() else np.zeros(len(sheep), self.memory_type)
        new = ~known
        memory[new] = np.zeros((), self.memory_type)
        memory["left"][new], memory["turned_at"][new], memory["ate_at"][new] = sheep["id"][new] % 2, LONG_AGO, LONG_AGO
        self.haste = min(max(self.haste + (1 if abs(tick - self.tick) > HURRIED_TICKS else -1), 0), 3 * HURRIED_FRAMES)
        self.hurried = self.haste >= HURRIED_FRAMES
        self._remember(sheep, memory, new)

        moves, alarmed = memory["moves"], sheep["alarm"] > ALARMED
        if tick != self.tick:
            moves[:, 1:] = moves[:, :-1] if tick == self.tick + 1 else 0
        moves[:, 0] = sheep["dx"] + 1j * sheep["dy"]
        eastward = self._eastward(sheep, moves)
        turning = np.where(memory["left"], eastward > 0, eastward < 0)
        turning &= tick - memory["turned_at"] >= TICKS_BETWEEN_TURNS
        memory["left"] ^= turning
        memory["turned_at"][turning] = tick
        self.startled = sheep[alarmed & ~memory["alarmed"]]
        memory["alarmed"] = alarmed

        self.sheep, self.memory, self.tick = sheep, memory, tick
        self.tiles = sheep["x"] + 1j * sheep["y"]
        self.glides = sum(moves.T[1:], moves[:, 0]) / GLIDE_TICKS  # in this tick
        still_to_go = sum(move * (1 - age / GLIDE_TICKS) for age, move in enumerate(moves.T))
        self.glides_from = self.tiles + self.stray * _WAYS[sheep["id"] % len(_WAYS)] - still_to_go
        self.grazing = tick - memory["ate_at"] < HEAD_DOWN_TICKS
        self.update()

    def _remember(self, sheep: np.ndarray, memory: np.ndarray, new: np.ndarray) -> None:
        memory["ate_at"][sheep["action"] == sim.Action.EAT] = self.world.tick

    def _eastward(self, sheep: np.ndarray, moves: np.ndarray) -> np.ndarray:
        return np.where(sheep["alarm"] > ALARMED, sheep["dx"], sum(moves.real.T))

    @property
    def shown(self) -> np.ndarray:
        """Whether each may be drawn, marked or picked."""
        return np.ones(len(self.sheep), bool)

    def update(self) -> None:
        player = drawn_player(self.world)
        exact = self.tiles - self.memory["moves"][:, 0] * (1 - self.world.phase)
        gaps = np.sqrt(
            self.camera.shortest(exact.real - player.x) ** 2 + self.camera.shortest(exact.imag - player.y) ** 2
        )
        reaches = gaps / self.world.config.player.reach
        self._place(exact, reaches)
        ready = len(gaps) and not (player.eating or player.recovering or player.stunned)
        self.in_reach = int(gaps.argmin()) if ready and reaches.min() <= 1 else None  # whom a bite would take

    def _place(self, exact: np.ndarray, reaches: np.ndarray) -> None:
        """Spread each hop over a few ticks, which also cancels dithering.

        That lags behind the engine, so near the wolf a sheep is drawn just where a bite would find it.
        """
        gliding = self.glides_from + self.glides * self.world.phase
        glide = np.clip((reaches - EXACT_WITHIN) / (GLIDING_BEYOND - EXACT_WITHIN), 0, 1)
        self.places = exact + (gliding - exact) * glide
        self.walking = np.where(glide > 0.3, self.glides, self.memory["moves"][:, 0]) != 0
