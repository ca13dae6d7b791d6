"""The field guide: the breeds that a player has made, and the lands that they have opened."""

from __future__ import annotations

from datetime import date
from typing import Literal

from pydantic import Field

from sim.campaign import lands
from sim.campaign.breeds import GOALS, Breed, breeds_of
from sim.campaign.document import Count, Document, Record, Traits
from sim.campaign.nights import Campaign
from sim.campaign.progress import BreedName, LandName


class Entry(Record):
    """The first flock of a breed."""

    mean: Traits
    land: LandName
    seed: Count
    day: date


class Guide(Document):
    kind = "guide"
    format: Literal[1] = 1
    breeds: dict[BreedName, Entry] = Field(default={})
    won_with: list[BreedName] = Field(default=[])

    @classmethod
    def of(cls, campaign: Campaign) -> Guide:
        progress = campaign.progress
        found: dict[str, Entry] = {}
        for season in reversed(progress.seasons):
            entry = Entry(mean=season.flock.mean, land=progress.land, seed=progress.seed, day=date.today())
            found |= {breed.name: entry for breed in breeds_of(season.flock)}
        return cls(breeds=found, won_with=[breed.name for breed in campaign.won_with])

    def including(self, later: Guide) -> Guide:
        return Guide(breeds=later.breeds | self.breeds, won_with=sorted({*self.won_with, *later.won_with}))

    def is_open(self, land: lands.Land) -> bool:
        return land.opened_by in (None, *self.won_with)

    @property
    def next_goal(self) -> Breed | None:
        return next((goal for goal in GOALS if goal.name not in self.won_with), None)
