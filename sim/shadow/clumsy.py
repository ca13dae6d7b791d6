"""A script that plays any hunter's style badly, with faults that a person at a keyboard might have."""

import math
import random
from collections import deque
from dataclasses import replace
from functools import cache

from sim.base.errors import choose
from sim.model.commands import HUNTERS, Command, Hunter
from sim.shadow.notes import Notes
from sim.world.world import World

REACTION_SECONDS = 0.35
LAPSE_SECONDS = 0.25  # For which each fault lasts.
AIM_ERROR = 0.35  # Radians, before the nearest key is chosen.
PAUSES, STRAY_BITES = 0.12, 0.05  # Shares of the time.
MISJUDGEMENTS = (0.7, 0.85, 1.0, 1.15, 1.3)  # Of the distances at which to run, bite and make moves.
LATE_SECONDS = 0.05  # Between meaning to bite or make a move, and pressing its key.
KEYS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Clumsy:
    """It is slow, steers on eight keys, misses its aim, pauses, and bites and makes its moves early or late."""

    def __init__(self, hunter: str | Hunter, seed: int = 0) -> None:
        meant = hunter if isinstance(hunter, Hunter) else HUNTERS[choose("hunter", hunter, list(HUNTERS))]
        self._styles = [_misjudging(meant, factor) for factor in MISJUDGEMENTS]
        self._dice, self._lapse_left = random.Random(seed), 0
        self._meant: deque[Command] = deque()

    def command(self, world: World) -> Command:
        """Ask once in each sub-step."""
        if self._lapse_left <= 0:
            self._lapse(world.config.pace.ticks_per_second * world.config.pace.substeps)
        self._lapse_left -= 1
        self._meant.append(meant := world.hunter_command(self._style))
        late = self._meant.popleft() if len(self._meant) > self._lateness else self._meant[0]
        key = round((math.atan2(meant.dy, meant.dx) + self._error) / (math.tau / len(KEYS))) % len(KEYS)
        moving = not self._pausing and (meant.dx or meant.dy)
        return _pressed(KEYS[key] if moving else (0, 0), meant.gait, late.bite or self._snapping, late.moves)

    def _lapse(self, substeps_a_second: float) -> None:
        dice = self._dice
        self._lapse_left, self._lateness = round(LAPSE_SECONDS * substeps_a_second), LATE_SECONDS * substeps_a_second
        self._style, self._error = dice.choice(self._styles), dice.gauss(0, AIM_ERROR)
        self._pausing, self._snapping = dice.random() < PAUSES, dice.random() < STRAY_BITES


def night(world: World, hunter: str | Hunter, seconds: float = 60, seed: int = 0) -> Notes:
    """Play a hunter's style clumsily for this long, or until the flock is gone, and return the notes on it."""
    player, notes, pace = Clumsy(hunter, seed), Notes(), world.config.pace
    for _ in range(round(seconds * pace.ticks_per_second * pace.substeps)):
        if world.extinct:
            break
        notes.take(world, command := player.command(world))
        world.substep(command)
    return notes


def _misjudging(hunter: Hunter, factor: float) -> Hunter:
    return replace(
        hunter,
        reaction_seconds=max(hunter.reaction_seconds or 0, REACTION_SECONDS),
        charge_from=hunter.charge_from * factor,
        bite_from=hunter.bite_from * factor,
        moves={move: min(tiles * factor, 64) for move, tiles in hunter.moves.items()},
    )


@cache
def _pressed(key: tuple[int, int], gait: str, bite: bool, moves: tuple[str, ...]) -> Command:
    length = math.hypot(*key) or 1
    return Command(key[0] / length, key[1] / length, gait, bite, moves)
