"""The field guide: the breeds that a player has made, and the lands that they have opened."""

from __future__ import annotations

from datetime import date
from typing import Literal

from pydantic import Field

from sim.campaign import lands
from sim.campaign.breeds import GOALS, Breed, breeds_of
from sim.campaign.census import Census
from sim.campaign.document import Count, Document, Record, Traits
from sim.campaign.nights import Campaign
from sim.campaign.progress import BreedName, LandName
from sim.model.config import MAX_SEED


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
    goals_met: list[BreedName] = Field(default=[])

    @classmethod
    def of(cls, campaign: Campaign) -> Guide:
        progress = campaign.progress
        found: dict[str, Entry] = {}
        for season in reversed(progress.seasons):
            entry = Entry(mean=season.flock.mean, land=progress.land, seed=progress.seed, day=date.today())
            found |= {breed.name: entry for breed in breeds_of(season.flock)}
        return cls(breeds=found, goals_met=[progress.goal] if progress.goal and campaign.goal_met else [])

    def including(self, later: Guide) -> Guide:
        return Guide(breeds=later.breeds | self.breeds, goals_met=sorted({*self.goals_met, *later.goals_met}))

    def first_made_as(self, flock: Census) -> list[str]:
        """The breeds that it owes to this flock."""
        return [name for name, entry in self.breeds.items() if entry.mean == flock.mean]

    def is_open(self, land: lands.Land) -> bool:
        return land.opened_by in (None, *self.goals_met)

    @property
    def next_goal(self) -> Breed | None:
        return next((goal for goal in GOALS if goal.name not in self.goals_met), None)


def next_hunt(last: Campaign, guide: Guide) -> Campaign:
    """After a loss, the same again. After a win, new founders and the next goal, on any land that it opened."""
    progress, land = last.progress, last.land if last.land in lands.ROWS else lands.MOOR
    if last.lost:
        return Campaign.begin(progress.seed, progress.difficulty, land, progress.goal)
    if last.goal and last.goal_met:
        land = next(iter(lands.opened_by(last.goal.name)), land)
    goal = guide.next_goal if last.goal_met or not last.goal else last.goal
    land = land if goal is None or land.allows(goal) else lands.MOOR
    return Campaign.begin((progress.seed + 1) % MAX_SEED, progress.difficulty, land, goal.name if goal else None)
