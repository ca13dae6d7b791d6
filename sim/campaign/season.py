"""The time between two nights, in which a pack hunts as the player did and the flock breeds."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import sim
from sim import shadow as shadows
from sim.campaign import rules
from sim.campaign.census import Census
from sim.campaign.gifts import GIFTS, TASTE_TILES, Gift, taste_of
from sim.campaign.lands import Land
from sim.campaign.progress import KeptSeason
from sim.campaign.verdict import Control, Verdict
from sim.study.matched_cull import losses, run_matched
from sim.study.series import series_row

STRETCH = 160  # Ticks between the pack's looks at the size of the flock.
SPARED = 70  # The pack leaves a smaller flock alone, and hunts elsewhere until it has grown.
REST_TICKS = 20  # At the end, in which the player's wolf finishes its meal and gets its breath back.
CONTROLS = 8
CATCH_ROUNDS = 10


class Hunted:
    """A world under the pack. However it is divided into calls, the same things happen."""

    def __init__(self, world: sim.World, hunter: sim.Hunter, ticks: int) -> None:
        self.world, self.hunter = world, hunter
        self.began, self.ends = world.tick, world.tick + ticks
        self.pack_away = world.population < SPARED

    @property
    def passed(self) -> float:
        return 1 if self.world.extinct else (self.world.tick - self.began) / (self.ends - self.began)

    def run(self, ticks: int) -> None:
        world = self.world
        end = min(world.tick + ticks, self.ends)
        while world.tick < end and not world.extinct:
            ticks = min(end - world.tick, STRETCH - world.tick % STRETCH)
            world.run(ticks, None if self.pack_away else self.hunter, player_away=self.pack_away)
            if world.tick % STRETCH == 0:
                self.pack_away = world.population < SPARED


class Season:
    """It works on copies of the campaign's world, so it may be played and judged on another thread."""

    def __init__(self, world: sim.World, land: Land, shadow: sim.Hunter, line: list[Gift], gift: Gift | None) -> None:
        """`line` has the gifts of earlier dawns, which are in the world's settings already."""
        self.line, self.gift, self.shadow = line, gift, shadow
        self.ticks = math.ceil(rules.SEASON_TICKS * land.season)
        gifts = [*line, gift] if gift else line
        taste, appetite = taste_of([each.name for each in gifts]), dict(shadow.appetite)
        for trait, sign in taste.items():
            appetite[trait] = appetite.get(trait, 0) + sign * TASTE_TILES
        self.hunter = replace(shadow, appetite=appetite)
        self.wolves = land.wolves + sum(each.wolves for each in gifts)
        self._changes = (gift.changes(world.config) if gift else {}) | {"pack.size": self.wolves}
        self._snapshot = world.snapshot()
        self.before, self.first_flock = Census.of(world), world.flock()
        self._first_generation = _generation(world)
        self.samples: list[dict[str, float]] = []

    @classmethod
    def resumed(cls, kept: KeptSeason, land: Land) -> Season:
        """One that has been played, as far as its card and its verdict need."""
        line, gift = [GIFTS[name] for name in kept.line], GIFTS[kept.gift] if kept.gift else None
        season = cls(_from_text(kept.first_world), land, shadows.from_plain(kept.shadow), line, gift)
        season._losses = dict(kept.losses)
        return season._ended_in(_from_text(kept.last_world))

    def kept(self, night: int) -> KeptSeason:
        return KeptSeason(
            night=night,
            line=[gift.name for gift in self.line],
            gift=self.gift.name if self.gift else None,
            shadow=shadows.plain(self.shadow),
            first_world=_as_text(sim.World.restored(*self._snapshot)),
            last_world=_as_text(sim.World.restored(*self._last_snapshot)),
            losses=list(self._losses.items()),
        )

    def start(self) -> Hunted:
        """A new twin of the season's first moment."""
        world = sim.World.restored(*self._snapshot)
        world.configure(self._changes)
        return Hunted(world, self.hunter, self.ticks)

    def play(self, progress: Callable[[float], None] = lambda _: None) -> Season:
        hunted = self.start()
        world = hunted.world
        self.samples, self._losses = [series_row(world, world.sheep)], {world.tick: losses(world)}
        while hunted.passed < 1:
            progress(hunted.passed)
            hunted.run(STRETCH - world.tick % STRETCH)
            self.samples.append(series_row(world, world.sheep))
            self._losses[world.tick] = losses(world)
        world.configure({"pack.size": 1})
        world.run(REST_TICKS)
        return self._ended_in(world)

    def _ended_in(self, world: sim.World) -> Season:
        self.world, self._last_snapshot = world, world.snapshot()
        self.after, self.last_flock, self.config = Census.of(world), world.flock(), world.config
        self.generations = max(0, round(_generation(world) - self._first_generation))
        return self

    @property
    def eaten(self) -> int:
        return max(self._losses.values()) - min(self._losses.values())

    def control(self, number: int) -> sim.World:
        """The same land and sheep for as long, with no wolf, and with the same losses at random."""
        world, ticks, lost = self.start().world, list(self._losses), list(self._losses.values())
        world.run(number + 1, player_away=True)
        world.cull(1)  # Each at another tick, or all the controls would share one history.
        run_matched(world, self.ticks - number - 1, lambda tick: round(np.interp(tick, ticks, lost)))
        return world

    def measured_control(self, number: int) -> Control | None:
        """None if it died out."""
        world = self.control(number)
        return None if world.extinct else Control(catches=self.catches(world.flock()), mean=Census.of(world).mean)

    def catches(self, flock: sim.Flock) -> float:
        return sim.catch_test(self.config, flock, self.shadow, CATCH_ROUNDS)

    def judge(self, progress: Callable[[float], None] = lambda _: None) -> Verdict:
        """Call it once the season has been played, if the flock has lasted."""
        lasted = []
        for number in range(CONTROLS):
            progress(number / CONTROLS)
            if control := self.measured_control(number):
                lasted.append(control)
        return Verdict(before=self.catches(self.first_flock), after=self.catches(self.last_flock), controls=lasted)


def _generation(world: sim.World) -> float:
    return 0 if world.extinct else float(world.sheep["generation"].mean())


def _as_text(world: sim.World) -> str:
    world.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def _from_text(text: str) -> sim.World:
    return sim.World.load(io.BytesIO(base64.b64decode(text)))
