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
NEW_PICTURES_IN_A_FRAME = 3
GUARD_WAYS, GUARD_TILES = 24, 0.86
GUARDS_SHOWN_WITHIN = 4.5  # tiles

# Every behaviour, then the crouch that hiding ends in, then what is shown for any other action.
_NAMES = [*(action.name.lower() for action in sim.Action), "crouch", ""]
SHOWN = [BEHAVIOURS.get(name, PLAIN) for name in _NAMES]
CROUCHING = _NAMES.index("crouch")
_MOODS = np.array([behaviour.moods * (len(View) // len(behaviour.moods)) for behaviour in SHOWN])
_MARKED = np.array([bool(behaviour.mark) for behaviour in SHOWN])
_BEHIND = np.array([pose.view is View.BACK for pose in POSES])
_URGENT = np.array([behaviour.urgent for behaviour in SHOWN])
# For each pose, what is added to a look for the first pose with the same body, and for the first with the same head.
_BODIES = [[(other.stance, other.view) for other in POSES].index((pose.stance, pose.view)) for pose in POSES]
_FACES = [[(other.face, other.view) for other in POSES].index((pose.face, pose.view)) for pose in POSES]
_POSED = looks_of(0, 0, 0, 0, 0, 0, 0, np.column_stack((_BODIES, _FACES)), 0)


@cache
def _head_places() -> np.ndarray:
    """By legs, build and pose."""
    sheep = [[Sheep(legs=legs, build=build) for build in Build] for legs in np.linspace(0, 1, LENGTHS)]
    return np.array([[[complex(*sheep_art.head_place(one, pose)) for pose in POSES] for one in row] for row in sheep])


@lru_cache(maxsize=8 * GUARD_WAYS)
def _guard(tile: int, way: int, half_angle: float, strength: int) -> sheep_art.Cutout:
    """An arc on the ground across the side that its horns guard, with a point where it faces."""
    radius = 2 * tile * GUARD_TILES
    angles = np.linspace(-half_angle, half_angle, 41)
    thickness = tile * (0.05 + 0.05 * strength) * np.cos(angles / half_angle * 1.3)
    point = tile * (0.15 + 0.09 * strength) * np.clip(1 - np.abs(angles) / 0.25, 0, 1)
    ways = np.exp(1j * (angles + math.tau * way / GUARD_WAYS))
    edge = np.concatenate((ways * (radius + thickness + point), (ways * (radius - thickness))[::-1]))
    outline = np.column_stack((edge.real, 0.72 * edge.imag))
    rim = max(1, tile // 16)  # Dark, so that it shows on bracken too.
    corner = np.floor((outline.min(axis=0) - rim) / 2)
    outline -= 2 * corner
    large = Surface((outline.max(axis=0) + rim + 2).tolist(), pygame.SRCALPHA)
    pygame.draw.polygon(large, (*theme.NIGHT, 200), outline.tolist(), 2 * rim)
    pygame.draw.polygon(large, (*theme.VERMILION, 240), outline.tolist())
    return resources.resized(large, 0.5), int(corner[0]), int(corner[1])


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

    def refresh(self) -> None:
        super().refresh()
        self._work_out_looks()

    def _work_out_looks(self) -> None:
        """All that holds from one tick to the next."""
        memory, legs, builds = self.memory, self._graded("legs"), self._builds()
        self._paces = np.minimum(np.sqrt(np.abs(memory["moves"][:, 0])) * 0.45 / STRIDE_TILES, QUICKEST_STRIDES)
        self._moods = _MOODS[memory["doing"], memory["view"]]
        self._moods[(self._moods == GRAZE) & self.ambling] = CALM
        self._heads = (legs * len(Build) + builds) * len(POSES)
        bodies = looks_of(0, 0, 0, legs, 0, 0, builds, 0, Layer.BODY)
        heads = looks_of(0, 0, 0, 0, self._graded("ears"), self._graded("horns"), builds, 0, Layer.HEAD)
        self._shapes = np.column_stack((bodies, heads))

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
        memory["strides"] += self._paces * abs(moment - self.moment)
        self.clock, self.moment = self.clock + seconds * (moment != self.moment), moment
        step = ((memory["strides"] * STEPS).astype(int) + self.sheep["id"]) % STEPS
        memory["pose"] = self._moods + (1 + step) * (self.walking & (not self.hurried))
        head = _head_places().take(self._heads + memory["pose"])
        head += 0.02j * np.sin(9 * self.clock + self.sheep["id"]) * (self._moods == GRAZE)
        eased = head + (memory["head"] - head) * math.exp(-HEAD_RATE * seconds)
        memory["head"] = np.where(np.isnan(eased), head, eased)
        fade = FADE_RATE * seconds
        memory["opacity"] += np.clip(self._opacities(self.sheep) - memory["opacity"], -fade, fade)

    def _builds(self) -> np.ndarray:
        grown = np.where(self.sheep["ram"], Build.RAM, Build.EWE)
        return np.where(self.sheep["age"] < self.world.config.mating.min_age, Build.LAMB, grown)

    def figures(self, new_pictures: int = NEW_PICTURES_IN_A_FRAME) -> list[Figure]:
        cache, (rows, xs, ys) = sprite_cache_for(self.camera.figure), self._in_view()
        memory, tile = self.memory.take(rows), cache.tile
        heads, feet = memory["head"] * tile, ys + FEET_BELOW_TILE * tile
        places = np.rint((xs, feet, np.where(memory["left"], -heads.real, heads.real), heads.imag)).astype(int)
        depths = feet - NESTLE * tile * (memory["doing"] == CROUCHING)
        each = (
            *places,
            *self._affordable(cache, rows, new_pictures).T,
            depths,
            memory["opacity"],
            _BEHIND[memory["pose"]],
        )
        figures = [] if self.hurried or self.camera.bold else list(self._guards(rows, xs, ys))
        for x, y, across, down, body, face, depth, opacity, back in zip(*(of.tolist() for of in each), strict=True):
            if opacity > 0:
                (fleece, left, top), (head, head_left, head_top) = cache[body], cache[face]
                sprites = [(fleece, (x + left, y + top)), (head, (x + across + head_left, y + down + head_top))]
                figures.append(Figure(depth, sprites[::-1] if back else sprites, opacity))
        return figures

    def _affordable(self, cache: SpriteCache, rows: np.ndarray, allowed: int) -> np.ndarray:
        """The body and head of each. When a whole flock takes fright, some keep their last for a frame or two."""
        posed = _POSED[CALM if self.camera.figure < SMALLEST_DETAIL else self.memory["pose"][rows]]
        coats = looks_of(*self._coats(cache), 0, 0, 0, 0, 0, 0)
        wanted, last = coats[rows, None] + self._shapes[rows] + posed, self.memory["looks"][rows]
        changed = np.flatnonzero(wanted != last)
        for at, look, old in zip(
            *(of.tolist() for of in (changed, wanted.take(changed), last.take(changed))), strict=True
        ):
            if not cache.is_cheap(look):
                allowed -= 1
                if allowed < 0 and old in cache:
                    wanted.flat[at] = old
        self.memory["looks"][rows] = wanted
        return np.asarray(wanted)

    def _guards(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> Iterable[Figure]:
        """The side on which each sheep at bay is guarded."""
        tile, config = self.camera.figure, self.world.config
        standing = np.flatnonzero(self.sheep["action"][rows] == sim.Action.STAND)
        rows, half_angle = rows[standing], max(0.2, math.acos(config.defence.front))
        horns, weakest, strongest = gene_of(self.sheep, "horns"), config.body.horns_min, config.body.horns_max
        each = (xs[standing], ys[standing], self.sheep["facing_x"][rows], self.sheep["facing_y"][rows], horns[rows])
        for x, y, east, south, horn in zip(*(of.tolist() for of in each), strict=True):
            # To a player only the nearest matter, and a crowd's would be a tangle.
            near = self.shows_hidden or math.dist((x, y), self.camera.view.center) < GUARDS_SHOWN_WITHIN * tile
            if near and (strength := round(3 * min(weakest + (strongest - weakest) * horn, 1))):
                way = round(math.atan2(south, east) / math.tau * GUARD_WAYS) % GUARD_WAYS
                (picture, left, top), feet = _guard(tile, way, half_angle, strength), y + (FEET_BELOW_TILE - 0.1) * tile
                sprites = [(picture, (round(x) + left, round(feet) + top))]
                yield Figure(feet + 0.14 * tile * south, sprites, sinks=False)
                yield Figure(feet, sprites, FAINT, sinks=False, forward=3 * tile)  # It shows through a crowd.

    def marks(self) -> Iterable[Sprite]:
        if self.hurried:
            return
        (rows, xs, ys), tile = self._in_view(), self.camera.figure
        memory = self.memory.take(rows)
        learning = np.abs(self.tick - memory["learned_at"]) < LESSON_TICKS
        marked = np.flatnonzero(memory["seen"] & (learning | _MARKED[memory["doing"]]))
        each = (xs, ys, learning, memory["doing"], memory["head"], memory["left"])
        for x, y, learned, doing, head, left in zip(*(of[marked].tolist() for of in each), strict=True):
            name = "idea" if learned else SHOWN[doing].mark
            # A call comes from the mouth, and other marks float above.
            spot = (head + (0.52 - 0.1j if name == "call" else -0.1 - 0.66j)) * tile
            mark = _mark(name, round(0.42 * tile), left and name == "call")
            centre = x + (-spot.real if left else spot.real), y + FEET_BELOW_TILE * tile + spot.imag
            yield mark, mark.get_rect(center=centre).topleft


@lru_cache(maxsize=32)
def _mark(name: str, pixels: int, flipped: bool) -> Surface:
    return pygame.transform.flip(resources.icon(name, pixels), flipped, False)
