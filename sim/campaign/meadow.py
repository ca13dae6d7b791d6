"""What a hunt from version 1 recorded of its nights in the meadow, which had days in place of seasons."""

from collections import Counter
from typing import Annotated, Any

from pydantic import Field

from sim.campaign.census import Census
from sim.campaign.document import Count, Record, Traits, one_of

TICKS_FROM_DUSK_TO_DUSK = 450
Deaths = dict[Annotated[str, one_of(("eaten", "starved", "old_age", "culled"))], Count]


class Group(Census):
    spread: Traits = Field(default={})  # Standard deviations.


class MeadowDawn(Record):
    night: Count = Field(ge=1)
    eaten: Group
    survivors: Group
    founders: Group
    last_dawn: Group = Group()  # The survivors of the night before.
    taste: dict[str, float]  # How each trait goes with the ewes' rating of its bearers.
    deaths: Deaths


class MeadowNights(Record):
    dawn: MeadowDawn | None  # The latest.
    kill_ticks: list[Count]
    deaths_at_dusk: Deaths

    @classmethod
    def taken_from(cls, content: dict[str, Any]) -> dict[str, Any]:
        """Remove its fields from a version 1 hunt."""
        return {name: content.pop(name) for name in cls.model_fields}

    @property
    def eaten_by_night(self) -> list[int]:
        """Up to the latest dawn."""
        kills = Counter(tick // TICKS_FROM_DUSK_TO_DUSK for tick in self.kill_ticks)
        return [kills[night] for night in range(self.dawn.night if self.dawn else 0)]
