"""Turns what has just happened in a world into short-lived pictures and sounds."""

from __future__ import annotations

import numpy as np

import sim
from game.ui import theme
from game.view import sheep_art
from game.view.camera import FEET_BELOW_TILE
from game.view.effects import Effects
from game.view.flock import SMALLEST_DETAIL, FlockView
from game.view.remains import Remains
from game.view.roaming import SHOWN, RoamingFlock
from game.view.sheep_art import Sheep
from game.view.wolves import PackView, WolfView, move_setting
from sim.model.tables.wolf_moves import WOLF_MOVES

CUES_AT_ONCE = 12
CALLING = (250, 200, 120)
MOVE_WAVES = {"pounce": 0, "howl": 3, "sniff": 2}  # Each has a sound of its name. Any other sends out one wave.


def place_of(thing: np.void) -> complex:
    return complex(thing["x"], thing["y"])


class Cues:
    def __init__(self, flock: FlockView, pack: PackView, effects: Effects, remains: Remains) -> None:
        self.world, self.camera = flock.world, flock.camera
        self.flock, self.pack, self.effects, self.remains = flock, pack, effects, remains
        self.sounds: list[tuple[str, complex]] = []  # waiting to be played

    def sound(self, name: str, place: complex) -> None:
        self.sounds.append((name, place))

    def notice(self, events: np.ndarray) -> bool:
        """Show what one sub-step's events call for, and return whether the player's wolf took or gave a blow."""
        of_pack, blow = events["other"] <= sim.PLAYER, False
        if of_pack.any():
            self.pack.update(0)
        for event in events[of_pack]:
            wolf = self.pack.named(int(event["other"]))
            blow |= bool(wolf and self._show_hunting(event, wolf) and wolf is self.pack.player)
        others = events[~of_pack]
        hidden = self.flock.sheep["id"][~self.flock.shown]
        for event in self._in_view(others[~np.isin(others["id"], hidden)] if len(hidden) else others):
            self._show(event)
        return blow

    def notice_flock(self) -> None:
        """Call after the flock is refreshed."""
        flock = self.flock
        for sheep in self._in_view(flock.startled[flock.startled["seen"]]):
            self.sound("bleat-high" if sheep["id"] % 2 else "bleat-low", place_of(sheep))
        if not isinstance(flock, RoamingFlock):
            return
        for row in self._rows_in_view(flock.began):
            if sound := SHOWN[flock.memory["doing"][row]].sound:
                self.sound(sound, flock.places[row])
            if flock.sheep["action"][row] == sim.Action.BLEAT and flock.memory["afraid"][row]:
                self.effects.wave(flock.places[row], self.world.config.defence.bleat_range, CALLING, 0.5)
        for row in self._rows_in_view(flock.found):
            self.effects.burst("leaf", flock.places[row], 4, 3)
        for row in self._rows_in_view(flock.learned):
            self.sound("idea", flock.places[row])

    def _rows_in_view(self, chosen: np.ndarray) -> list[int]:
        rows = np.flatnonzero(chosen & self.flock.shown)
        return list(rows[self._on_screen(self.flock.sheep[rows])][:CUES_AT_ONCE].tolist())

    def _in_view(self, things: np.ndarray) -> np.ndarray:
        return np.asarray(things[self._on_screen(things)][:CUES_AT_ONCE])

    def _on_screen(self, things: np.ndarray) -> np.ndarray:
        view, (xs, ys) = self.camera.view, self.camera.project(things["x"], things["y"])
        within = (xs > view.left) & (xs < view.right) & (ys > view.top) & (ys < view.bottom)
        return np.asarray(within & (self.camera.tile >= SMALLEST_DETAIL))

    def _drawn_place(self, event: np.void) -> complex:
        row = self.flock.row_of(int(event["id"])) if self.world.config.sheep.roam else None
        return place_of(event) if row is None else complex(self.flock.places[row])

    def _show_hunting(self, event: np.void, wolf: WolfView) -> bool:
        """Returns whether it was a blow."""
        place = self._drawn_place(event)
        if event["kind"] == sim.Event.BITE:
            wolf.bite(None if event["id"] == sim.NOBODY else place)
            self.sound("snap", wolf.place)
        elif event["kind"] == sim.Event.DEATH:
            self.sound("kill", wolf.place)
            if self.world.config.sheep.roam:
                row = self.flock.row_of(int(event["id"]))
                self.remains.add(
                    Sheep.of(sheep_art.named(event), 4) if row is None else self.flock.looks(row), place, wolf
                )
            else:
                self.effects.burst("wool", place, 12, 7)
            return True
        elif event["kind"] == sim.Event.MOVE and wolf.move:
            self._show_move(wolf, wolf.move)
        elif event["kind"] == sim.Event.REPELLED and wolf.wolf.stunned:
            self.effects.burst("star", place - 0.3j, 7, 6)
            self.sound("butt", wolf.place)
            return True
        elif event["kind"] == sim.Event.REPELLED:
            self.effects.burst("wool", place, 3, 3)
            if wolf is self.pack.player:
                self.effects.words("Lost in the crowd", place, theme.TEXT)
        return False

    def _show_move(self, wolf: WolfView, move: str) -> None:
        colour, reach = WOLF_MOVES[wolf.wolf.move].colour, move_setting(self.world.config, move, "tiles")
        for n in range(MOVE_WAVES.get(move, 1)):
            self.effects.wave(wolf.place, reach or 1, colour, 1 if wolf is self.pack.player else 0.5, 0.16 * n)
        self.sound(move if move in MOVE_WAVES else "step", wolf.place)

    def _show(self, event: np.void) -> None:
        place = place_of(event)
        if event["kind"] == sim.Event.BIRTH:
            self.effects.icon("sparkle", place - 0.5j, 0.5)
            self.sound("lamb", place)
        elif event["kind"] == sim.Event.COURTSHIP:
            if not self.world.config.sheep.roam:  # One that roams has a heart over it already.
                self.effects.icon("heart", place - 0.9j, 0.42)
            self.sound("courtship", place)
        elif event["cause"] == sim.Cause.EATEN:
            self.effects.burst("wool", place, 5, 4)
        elif event["kind"] == sim.Event.DEATH:
            ghost = sheep_art.ghost(self.camera.tile, Sheep.of(sheep_art.named(event), steps=4))
            self.effects.add(ghost, place + (FEET_BELOW_TILE + sheep_art.SIZE.y / 2 - sheep_art.FEET.y) * 1j, -1j)
