"""Sheep that move freely and choose among behaviours, posed so that what each is doing can be read."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Surface

import sim
from game.ui import resources, theme
from game.view import sheep_art
from game.view.camera import FEET_BELOW_TILE, Camera, Figure, Sprite
from game.view.flock import SMALLEST_DETAIL, FlockView, gene_of
from game.view.motion import LONG_AGO, MEMORY
from game.view.postures import BEHAVIOURS, CALM, GRAZE, PLAIN, POSES, STEPS, View
from game.view.sheep_art import Build, Layer, Sheep
from game.view.sprite_cache import LENGTHS, SpriteCache, looks_of, sprite_cache_for

SHORTEST_POSTURE, LESSON_TICKS, TICKS_BETWEEN_LESSONS = 3, 6, 40
LESSON = 1.25  # A learning step of more than this many times the rate is worth showing.

SLOWEST_WALK, STRIDE_TILES, QUICKEST_STRIDES = 0.06, 0.7, 0.6  # the first and the last are in a tick
LONGEST_LAG = 0.4  # tiles
TURNS_BEYOND = 0.25  # of its facing, across the screen
END_ON_BEYOND, SIDE_ON_WITHIN = 0.8, 0.66  # of its facing, up or down the screen
HEAD_RATE, FADE_RATE = 16, 6  # a second
FAINT = 0.45
NESTLE = 0.14  # tiles: bushes this far behind a crouching sheep close over it too
NEW_PICTURES_IN_A_FRAME = 4
GUARD_WAYS, GUARD_TILES = 24, 0.86
GUARDS_SHOWN_WITHIN = 4.5  # tiles

# Every behaviour, then the crouch that hiding ends in, then what is shown for any other action.
_NAMES = [*(action.name.lower() for action in sim.Action), "crouch", ""]
SHOWN = [BEHAVIOURS.get(name, PLAIN) for name in _NAMES]
CROUCHING = _NAMES.index("crouch")
_MOODS = np.array([behaviour.moods * (len(View) // len(behaviour.moods)) for behaviour in SHOWN])
_URGENT = np.array([behaviour.urgent for behaviour in SHOWN])
# For each pose, the first with the same body and the first with the same head.
_BODIES = np.array([[(other.stance, other.view) for other in POSES].index((pose.stance, pose.view)) for pose in POSES])
_FACES = np.array([[(other.face, other.view) for other in POSES].index((pose.face, pose.view)) for pose in POSES])


@cache
def _head_places() -> np.ndarray:
    """By legs, build and pose."""
    sheep = [[Sheep(legs=legs, build=build) for build in Build] for legs in np.linspace(0, 1, LENGTHS)]
    return np.array([[[complex(*sheep_art.head_place(one, pose)) for pose in POSES] for one in row] for row in sheep])


@lru_cache(maxsize=4 * GUARD_WAYS)
def _guard(tile: int, way: int, half_angle: float, strength: int) -> sheep_art.Cutout:
    """An arc on the ground across the side that its horns guard, with a point where it faces."""
    radius, middle = 2 * tile * GUARD_TILES, pygame.Vector2(2.6 * tile)
    angles = np.linspace(-half_angle, half_angle, 41)
    thickness = tile * (0.05 + 0.05 * strength) * np.cos(angles / half_angle * 1.3)
    point = tile * (0.15 + 0.09 * strength) * np.clip(1 - np.abs(angles) / 0.25, 0, 1)
    ways = np.exp(1j * (angles + math.tau * way / GUARD_WAYS))
    edge = np.concatenate((ways * (radius + thickness + point), (ways * (radius - thickness))[::-1]))
    large = Surface(2 * middle, pygame.SRCALPHA)
    large.fill((*theme.VERMILION, 0))
    pygame.draw.polygon(
        large, (*theme.VERMILION, 240), [middle + pygame.Vector2(at.real, 0.72 * at.imag) for at in edge]
    )
    crop = large.get_bounding_rect()
    return (
        resources.resized(large.subsurface(crop), 0.5),
        round((crop.x - middle.x) / 2),
        round((crop.y - middle.y) / 2),
    )


class RoamingFlock(FlockView):
    stray = 0
    memory_type = np.dtype(
        [
            *MEMORY.descr,
            *[(name, int) for name in ("doing", "doing_since", "learned_at", "view", "pose")],
            *[
                ("strides", float),
                ("head", complex),
                ("opacity", float),
                ("seen", bool),
                ("afraid", bool),
                ("looks", int, 2),
            ],
        ]
    )

    def __init__(self, world: sim.World, camera: Camera) -> None:
        sheep_art.load_parts()
        self.clock = 0.0
        self.moment = world.tick + world.phase
        super().__init__(world, camera)
        self.animate(0)

    def _remember(self, sheep: np.ndarray, memory: np.ndarray, new: np.ndarray) -> None:
        tick = self.world.tick
        memory["doing_since"][new] = memory["learned_at"][new] = LONG_AGO
        memory["looks"][new], memory["head"][new] = -1, np.nan
        body = self.world.config.body
        ears = float(gene_of(sheep, "ears").mean()) if len(sheep) else 0
        self.hearing = body.ears_min + (body.ears_max - body.ears_min) * ears
        known = (sheep["action"] >= 0) & (sheep["action"] < CROUCHING)
        doing = np.where(sheep["crouched"], CROUCHING, np.where(known, sheep["action"], len(SHOWN) - 1))
        # Sheep change their minds often, so a posture is held for a while unless a wolf needs to know at once.
        due = (abs(tick - memory["doing_since"]) >= SHORTEST_POSTURE) | _URGENT[doing] | _URGENT[memory["doing"]]
        changed = (doing != memory["doing"]) & (due | (sheep["alarm"] > 0) & ~memory["afraid"])
        memory["doing"][changed], memory["doing_since"][changed] = doing[changed], tick
        self.began = changed & ~new
        self.found = sheep["seen"] & ~memory["seen"] & sheep["crouched"] & ~new
        # A step changes what a sheep does about wolves only if it knew of one in the turn before.
        self.learned = memory["afraid"] & (sheep["surprise"] > LESSON * self.world.config.learning.rate)
        self.learned &= abs(tick - memory["learned_at"]) > TICKS_BETWEEN_LESSONS
        memory["learned_at"][self.learned] = tick
        memory["seen"], memory["afraid"] = sheep["seen"], sheep["alarm"] > 0
        memory["opacity"][new] = self._opacities(sheep)[new]
        upright, was_end_on = np.abs(sheep["facing_y"]), memory["view"] != View.SIDE
        end_on = upright > np.where(was_end_on, SIDE_ON_WITHIN, END_ON_BEYOND)
        memory["view"] = np.where(end_on, np.where(sheep["facing_y"] > 0, View.FRONT, View.BACK), View.SIDE)
        # Lowered horns must point the right way, however lately it turned.
        memory["turned_at"][new | (doing == sim.Action.STAND)] = LONG_AGO

    def _eastward(self, sheep: np.ndarray, moves: np.ndarray) -> np.ndarray:
        ambling = (sheep["alarm"] == 0) & (moves[:, 0] != 0)
        eastward = np.where(ambling, moves.real.sum(axis=1), sheep["facing_x"])
        return np.asarray(eastward * (np.abs(eastward) > TURNS_BEYOND))

    def _opacities(self, sheep: np.ndarray) -> np.ndarray:
        return np.where(sheep["seen"], 1, FAINT * self.shows_hidden)

    @property
    def shown(self) -> np.ndarray:
        return np.asarray(self.sheep["seen"] | self.shows_hidden)

    def _place(self, exact: np.ndarray, reaches: np.ndarray) -> None:
        """Gliding hides the jostling in a crowd, but one that sprints is not left far behind where it really is."""
        super()._place(exact, reaches)
        lag = self.places - exact
        self.places = exact + lag / np.maximum(np.abs(lag) / LONGEST_LAG, 1)
        self.walking = np.abs(self.memory["moves"][:, 0]) > SLOWEST_WALK
        self.walking |= (np.abs(self.glides) > SLOWEST_WALK) & (lag != 0) & ~_URGENT[self.memory["doing"]]

    @property
    def ambling(self) -> np.ndarray:
        """A grazing sheep lifts its head only for a walk of some length."""
        return np.asarray((np.abs(self.memory["moves"]) > SLOWEST_WALK).all(axis=1))

    def animate(self, seconds: float) -> None:
        memory, moment = self.memory, self.world.tick + self.world.phase
        pace = np.minimum(np.sqrt(np.abs(memory["moves"][:, 0])) * 0.45 / STRIDE_TILES, QUICKEST_STRIDES)
        memory["strides"] += pace * abs(moment - self.moment)
        self.clock, self.moment = self.clock + seconds * (moment != self.moment), moment
        mood = _MOODS[memory["doing"], memory["view"]]
        mood[(mood == GRAZE) & self.ambling] = CALM
        step = ((memory["strides"] * STEPS).astype(int) + self.sheep["id"]) % STEPS
        memory["pose"] = mood + np.where(self.walking & (not self.hurried), 1 + step, 0)
        head = _head_places()[self._graded("legs"), self._builds(), memory["pose"]]
        head += 0.02j * np.sin(9 * self.clock + self.sheep["id"]) * (mood == GRAZE)
        eased = head + (memory["head"] - head) * math.exp(-HEAD_RATE * seconds)
        memory["head"] = np.where(np.isnan(eased), head, eased)
        fade = FADE_RATE * seconds
        memory["opacity"] += np.clip(self._opacities(self.sheep) - memory["opacity"], -fade, fade)

    def _builds(self) -> np.ndarray:
        grown = np.where(self.sheep["ram"], Build.RAM, Build.EWE)
        return np.where(self.sheep["age"] < self.world.config.mating.min_age, Build.LAMB, grown)

    def figures(self) -> list[Figure]:
        cache, (rows, xs, ys) = sprite_cache_for(self.camera.figure), self._in_view()
        memory, tile = self.memory[rows], cache.tile
        heads = np.where(memory["left"], -memory["head"].conj(), memory["head"]) * tile
        behind = [POSES[pose].view is View.BACK for pose in memory["pose"].tolist()]
        each = (xs, ys + FEET_BELOW_TILE * tile, heads, memory["opacity"], self._affordable(cache, rows))
        depths = (NESTLE * tile * (memory["doing"] == CROUCHING)).tolist()
        figures = [] if self.hurried else list(self._guards(rows, xs, ys))
        for x, y, head, opacity, looks, back, depth in zip(*(of.tolist() for of in each), behind, depths, strict=True):
            (body, left, top), (face, face_left, face_top) = map(cache.__getitem__, looks)
            across, down = round(x), round(y)
            sprites = [
                (body, (across + left, down + top)),
                (face, (across + round(head.real) + face_left, down + round(head.imag) + face_top)),
            ]
            if opacity > 0:
                figures.append(Figure(y - depth, sprites[::-1] if back else sprites, opacity))
        return figures

    def _affordable(self, cache: SpriteCache, rows: np.ndarray) -> np.ndarray:
        """The body and head of each. When a whole flock takes fright, some keep their last for a frame or two."""
        coats, builds, pose = self._coats(cache), self._builds(), self.memory["pose"]
        if self.camera.figure < SMALLEST_DETAIL:
            pose = np.full_like(pose, CALM)
        bodies = looks_of(*coats, self._graded("legs"), 0, 0, builds, _BODIES[pose], Layer.BODY)
        heads = looks_of(*coats, 0, self._graded("ears"), self._graded("horns"), builds, _FACES[pose], Layer.HEAD)
        wanted, last = np.stack((bodies, heads), axis=1)[rows], self.memory["looks"][rows]
        allowed = NEW_PICTURES_IN_A_FRAME
        for at in zip(*np.nonzero(wanted != last), strict=True):
            if not cache.is_cheap(int(wanted[at])):
                allowed -= 1
                if allowed < 0 and int(last[at]) in cache:
                    wanted[at] = last[at]
        self.memory["looks"][rows] = wanted
        return np.asarray(wanted)

    def _guards(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> Iterable[Figure]:
        """The side on which each sheep at bay is guarded."""
        tile, config = self.camera.figure, self.world.config
        sheep, half_angle = self.sheep[rows], max(0.2, math.acos(config.defence.front))
        ways = np.rint(np.arctan2(sheep["facing_y"], sheep["facing_x"]) / math.tau * GUARD_WAYS) % GUARD_WAYS
        guards = config.body.horns_min, config.body.horns_max
        strengths = np.rint(3 * np.minimum(np.interp(gene_of(sheep, "horns"), (0, 1), guards), 1))
        middle = self.camera.view.center  # To a player only the nearest matter, and a crowd's would be a tangle.
        near = (np.hypot(xs - middle[0], ys - middle[1]) < GUARDS_SHOWN_WITHIN * tile) | self.shows_hidden
        for at in np.flatnonzero((sheep["action"] == sim.Action.STAND) & (strengths > 0) & near):
            picture, left, top = _guard(tile, int(ways[at]), half_angle, int(strengths[at]))
            feet = ys[at] + (FEET_BELOW_TILE - 0.1) * tile
            corner = round(xs[at]) + left, round(feet) + top
            yield Figure(feet + 0.14 * tile * sheep["facing_y"][at], [(picture, corner)], sinks=False)
            yield Figure(feet, [(picture, corner)], FAINT, sinks=False, forward=3 * tile)  # It shows through a crowd.

    def marks(self) -> Iterable[Sprite]:
        if self.hurried:
            return
        (rows, xs, ys), tile = self._in_view(), self.camera.figure
        memory = self.memory[rows]
        for at in np.flatnonzero(memory["seen"]):
            learning = abs(self.tick - memory["learned_at"][at]) < LESSON_TICKS
            if name := "idea" if learning else SHOWN[memory["doing"][at]].mark:
                head, left = memory["head"][at], bool(memory["left"][at])
                # A call comes from the mouth, and other marks float above.
                spot = (head + (0.52 - 0.1j if name == "call" else -0.1 - 0.66j)) * tile
                mark = _mark(name, round(0.42 * tile), left and name == "call")
                centre = xs[at] + (-spot.real if left else spot.real), ys[at] + FEET_BELOW_TILE * tile + spot.imag
                yield mark, mark.get_rect(center=centre).topleft


@lru_cache(maxsize=32)
def _mark(name: str, pixels: int, flipped: bool) -> Surface:
    return pygame.transform.flip(resources.icon(name, pixels), flipped, False)
