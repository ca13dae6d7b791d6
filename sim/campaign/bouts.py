"""Short hunts against the clock, with no hunger: the rematch, and a challenge that is saved for a friend."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import sim
from sim.campaign import rules
from sim.campaign.breeds import breeds_of
from sim.campaign.census import Census
from sim.campaign.document import Count, Document
from sim.campaign.hunt import Hunt
from sim.campaign.lands import LANDS
from sim.campaign.nights import Campaign
from sim.campaign.progress import BreedName, LandName
from sim.world import files
from sim.world.world import FORMAT_VERSION

SUFFIX = ".challenge"


class Bout(Hunt):
    def __init__(self, world: sim.World, seconds: float) -> None:
        super().__init__(world)
        self.seconds, self.ends = seconds, world.tick + self.ticks_in(seconds)
        self._kills_before = int(world.player.kills)

    @property
    def running(self) -> bool:
        return super().running and self.world.tick < self.ends

    @property
    def seconds_left(self) -> float:
        return self.seconds_until(self.ends)

    @property
    def caught(self) -> int:
        return int(self.world.player.kills) - self._kills_before


def fresh_world(campaign: Campaign, flock: sim.Flock) -> sim.World:
    """The hunt's land as it first was, and its wolf as it now is. Whatever the flock, the sheep start in one place."""
    return sim.World(campaign.world.config, seed=campaign.progress.seed, player=True, founders=flock)


class Terms(Document):
    """What a challenge saves beside its world."""

    kind = "challenge"
    format: Literal[1] = 1
    land: LandName
    breed: BreedName | None
    flock: Census
    mark: Count  # The sheep that its maker caught.

    @classmethod
    def read(cls, path: Path) -> Terms:
        """Without making its world, for which the engine would have to be ready."""
        with files.reading(path, "world", FORMAT_VERSION) as (header, _):
            extra = header["extra"]
        return cls.checked(extra, path)

    @property
    def name(self) -> str:
        return self.breed or "Common sheep"

    @property
    def summary(self) -> str:
        return f"{self.name}  ·  {LANDS[self.land].name}  ·  {self.mark} to beat"


@dataclass(frozen=True)
class Challenge:
    world: sim.World
    terms: Terms

    @classmethod
    def of(cls, campaign: Campaign) -> Challenge:
        world = fresh_world(campaign, campaign.world.flock())
        breed = next((breed.name for breed in breeds_of(campaign.flock)), None)
        return cls(world, Terms(land=campaign.progress.land, breed=breed, flock=Census.of(world), mark=0))

    @classmethod
    def load(cls, path: Path) -> Challenge:
        world = sim.World.load(path)
        if not (isinstance(world.extra, dict) and "mark" in world.extra) or world.player is None or world.extinct:
            raise sim.SkittishError(f"{path} is a world, and not a challenge.")
        return cls(world, Terms.checked(world.extra, path))

    def is_same_as(self, other: Challenge) -> bool:
        return self.terms == other.terms and self.world.state_hash() == other.world.state_hash()

    def marked(self, caught: int) -> Challenge:
        return Challenge(self.world, self.terms.model_copy(update={"mark": caught}))

    def bout(self) -> Bout:
        return Bout(copy(self.world), rules.CHALLENGE_SECONDS)

    def save(self, path: Path) -> None:
        self.world.save(path, extra=self.terms.model_dump(mode="json"))
