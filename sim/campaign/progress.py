"""What a campaign saves beside its world, and how earlier saves are brought up to date."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import Field

from sim.base import migrations
from sim.campaign import rules
from sim.campaign.census import Census
from sim.campaign.dawn import Dawn
from sim.campaign.document import Count, Document, Share, Traits


class Stage(StrEnum):
    NIGHT = "night"
    DAWN = "dawn"
    DAY = "day"
    STARVED = "starved"
    FLOCK_GONE = "flock gone"


class Progress(Document):
    """All that a campaign knows beyond its world. It is saved inside the world's file."""

    kind = "hunt"
    format: Literal[2] = 2
    seed: Count
    difficulty: rules.DifficultyName
    founders: Census
    stage: Stage = Stage.NIGHT
    stage_ends: Count = 0  # a tick
    night: Count = Field(default=1, ge=1)
    belly: Share = 1
    score: Count = 0
    kill_ticks: list[Count] = Field(default=[])
    eaten_tonight: list[Traits] = Field(default=[])
    deaths_at_dusk: dict[str, Count] = Field(default={})
    dawn: Dawn | None = None  # the latest
    history: dict[str, Any] = Field(default={})  # Only in a file. A campaign keeps its own as a `History`.


@migrations.step(Progress.kind, 1)
def _history_by_column(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a `trend`: a list of samples, each with its traits' `means` unless the flock was gone."""
    content = dict(content)
    trend = content.pop("trend")
    rows = [sample | (sample["means"] or {}) for sample in trend["samples"]]
    columns = {name: [row.get(name) for row in rows] for name in rows[0] if name != "means"}
    return content | {"history": {"stride": trend["stride"], "columns": columns}}
