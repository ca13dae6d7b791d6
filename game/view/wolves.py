"""Poses the wolves that take commands, and the computer's."""

from __future__ import annotations

import math
from types import SimpleNamespace
from typing import Any

import sim
from game.view.camera import FEET_BELOW_TILE, Camera, Figure
from game.view.motion import NO_PLAYER
from game.view.sheep_art import Cutout, named
from game.view.wolf_art import FEET_BELOW_CENTRE, FRAMES, Coat, Gait, wolf_cutout, wolf_shadow
from sim.model.tables.wolf_moves import WOLF_MOVES

BITE_SECONDS, HOWL_SECONDS = 0.28, 2.2
STRIDE_TILES = {Gait.STALK: 1.7, Gait.RUN: 2.9}
CYCLES_A_SECOND = {Gait.EAT: 1.8, Gait.SNIFF: 1.6, Gait.REEL: 1.4, Gait.HOWL: 1}
MOVE_GAITS = {"pounce": Gait.POUNCE, "howl": Gait.HOWL, "sniff": Gait.SNIFF}
SLANT = 16  # degrees, when heading straight up or down the screen
WEST = 3
JAWS_TO_SHEEP = 1.4  # tiles between the middles of a wolf and a sheep that just touch, nose to flank
MOST_SETBACK, TURN_RATE = 0.7, 22
FORWARD = 0.6  # tiles, so that a wolf is not lost in a crowd
LEAP_HEIGHT, LUNGE = 0.55, 0.7
LONGEST_STEP = 4  # tiles; any farther, and time has jumped or it is another wolf


def _stand(camera: Camera, place: complex, cutout: Cutout, height: float = 0) -> Figure:
    (across, row), shadow = camera.project(place.real, place.imag), wolf_shadow(camera.figure)
    feet, (picture, left, top) = row + FEET_BELOW_TILE * camera.figure, cutout
    corner = round(across) + left, round(feet - (FEET_BELOW_CENTRE + height) * camera.figure) + top
    return Figure(
        feet,
        [(shadow, shadow.get_rect(center=(across, feet)).topleft), (picture, corner)],
        forward=FORWARD * camera.figure,
    )


def rival_wolves(camera: Camera, world: sim.World) -> list[Figure]:
    wolves, behind, frame = world.wolves, 1 - world.phase, int(world.phase * FRAMES)
    if not len(wolves):
        return []
    figures = []
    for x, y, dx, dy, heading in wolves[["x", "y", "dx", "dy", "heading"]].tolist():
        gait = Gait.RUN if dx or dy else Gait.STAND
        cutout = wolf_cutout(camera.figure, gait, frame, heading == WEST, 0, Coat.RIVAL)
        figures.append(_stand(camera, complex(x - dx * behind, y - dy * behind), cutout))
    return figures


def pack_of(world: sim.World) -> list[Any]:
    """The wolves in the field, or the player's alone if the latest play had none."""
    if len(pack := world.pack):
        return [SimpleNamespace(**named(wolf)) for wolf in pack]  # A record's own fields are slow to read.
    resting = {"move": sim.NOBODY, "move_left": 0, "noise": 0, "rests": [0] * len(WOLF_MOVES)}
    return [] if world.player is None else [SimpleNamespace(**named(world.player) | resting)]


def move_setting(config: sim.Config, move: str, name: str) -> float:
    return float(getattr(config.moves, f"{move}_{name}", 0))


class WolfView:
    """Animates from what the wolf did, not from what was pressed, so that it serves a scripted hunter too."""

    def __init__(self, world: sim.World, camera: Camera, wolf: Any, coat: Coat) -> None:
        self.world, self.camera, self.wolf, self.coat = world, camera, wolf, coat
        self.place = complex(wolf.x, wolf.y)
        self.gait = Gait.STAND
        self.cycle = 0.0  # strides, or the share of an act that has passed
        self.left = False
        self.slant = 0
        self.still_for = math.inf
        self.lunge = 0j  # the way to what it last bit
        self.setback = 0.0

    def act(self, gait: Gait) -> None:
        self.gait, self.cycle = gait, 0

    def bite(self, prey: complex | None) -> None:
        self.act(Gait.BITE)
        if self.world.config.sheep.roam:
            facing = complex(self.wolf.dx, self.wolf.dy) * self.world.config.player.reach / 2
            self.lunge = facing if prey is None else self.camera.between(self.place, prey)
            self.left = self.lunge.real < 0 if abs(self.lunge.real) > 0.1 else self.left

    @property
    def move(self) -> str | None:
        return WOLF_MOVES[self.wolf.move].name if self.wolf.move >= 0 else None

    def update(self, wolf: Any, seconds: float) -> bool:
        """Returns whether a running paw has just landed."""
        step = self.camera.between(self.place, complex(wolf.x, wolf.y))
        self.wolf, self.place = wolf, complex(wolf.x, wolf.y)
        self.still_for = 0 if 0 < abs(step) < LONGEST_STEP else self.still_for + seconds
        moving = self.still_for < 0.05  # a frame may fall between two sub-steps
        biting = self.gait is Gait.BITE and self.cycle < 1 - seconds / BITE_SECONDS
        if abs(wolf.dx) > 0.2 and not (self.lunge and (biting or wolf.eating)) and not wolf.stunned:
            self.left = bool(wolf.dx < 0)
        self.slant = -SLANT // 2 * round(2 * wolf.dy) if moving and not wolf.stunned else 0
        self._set_back(seconds)
        if wolf.stunned:
            self._repeat(Gait.REEL, seconds)
        elif biting:
            self.cycle += seconds / BITE_SECONDS
        elif (move := self.move) in MOVE_GAITS:
            self._make(move, seconds)
        elif self.gait is Gait.HOWL and self.cycle < HOWL_SECONDS and not moving:
            self.cycle += seconds
        elif moving:
            self.gait = Gait.RUN if wolf.running else Gait.STALK
            before, self.cycle = self.cycle, self.cycle + abs(step) / STRIDE_TILES[self.gait]
            return self.gait is Gait.RUN and int(2 * before) != int(2 * self.cycle)
        else:
            self._repeat(Gait.EAT if wolf.eating else Gait.STAND, seconds)
        return False

    def _repeat(self, gait: Gait, seconds: float) -> None:
        self.gait, self.cycle = gait, self.cycle + seconds * CYCLES_A_SECOND.get(gait, 0.6)

    def _make(self, move: str, seconds: float) -> None:
        self._repeat(MOVE_GAITS[move], seconds)
        if self.gait is Gait.POUNCE:
            substeps = move_setting(self.world.config, move, "ticks") * self.world.config.pace.substeps
            self.cycle = min(max(1 - self.wolf.move_left / max(substeps, 1), 0), 0.99)
        elif self.gait is Gait.HOWL:
            self.cycle = HOWL_SECONDS + self.cycle % 1  # so that it ends with the move

    def _set_back(self, seconds: float) -> None:
        """The engine's wolf is a point. Its picture trails that point, so that its jaws touch what they can bite."""
        config = self.world.config
        wanted = min(max(JAWS_TO_SHEEP - config.player.reach, 0), MOST_SETBACK) * config.sheep.roam
        self.setback += ((wanted if self.left else -wanted) - self.setback) * (1 - math.exp(-TURN_RATE * seconds))

    @property
    def middle(self) -> complex:
        """Of its picture."""
        lunge = LUNGE * self.lunge * math.sin(math.pi * self.cycle**0.6) if self.gait is Gait.BITE else 0
        return self.place + self.setback * self.camera.figure / self.camera.tile + lunge

    def figure(self, *, level: bool = False) -> Figure:
        frame = int(self.cycle * FRAMES) % FRAMES
        cutout = wolf_cutout(self.camera.figure, self.gait, frame, self.left, 0 if level else self.slant, self.coat)
        height = LEAP_HEIGHT * math.sin(math.pi * self.cycle) if self.gait is Gait.POUNCE else 0
        return _stand(self.camera, self.middle, cutout, height)


class PackView:
    """The first is the player's wolf, which stands in for one where a world has none."""

    def __init__(self, world: sim.World, camera: Camera) -> None:
        self.world, self.camera = world, camera
        self.player = WolfView(world, camera, [*pack_of(world), NO_PLAYER][0], Coat.PLAYER)
        self.wolves: list[WolfView] = []
        self.update(0)

    def named(self, other: int) -> WolfView | None:
        """The wolf that an event names."""
        return self.wolves[sim.PLAYER - other] if 0 <= sim.PLAYER - other < len(self.wolves) else None

    def update(self, seconds: float) -> bool:
        """Returns whether a running paw of the player's has just landed."""
        pack = pack_of(self.world)
        self.wolves = [self.player, *self.wolves[1:]][: len(pack)]
        self.wolves += [WolfView(self.world, self.camera, wolf, Coat.PACK) for wolf in pack[len(self.wolves) :]]
        footfalls = [view.update(wolf, seconds) for view, wolf in zip(self.wolves, pack, strict=True)]
        return any(footfalls[:1])
