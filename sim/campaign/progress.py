"""What a campaign saves beside its world, and how earlier saves are brought up to date."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field

from sim.base import migrations
from sim.campaign import rules
from sim.campaign.breeds import BREEDS
from sim.campaign.census import Census
from sim.campaign.dawn import Victim
from sim.campaign.document import Count, Document, Record, Share, one_of
from sim.campaign.gifts import GIFTS
from sim.campaign.lands import LANDS, MEADOW
from sim.campaign.meadow import MeadowNights
from sim.campaign.verdict import Verdict
from sim.model.terms import MOVES

BreedName = Annotated[str, one_of(BREEDS)]
GiftName = Annotated[str, one_of(GIFTS)]
LandName = Annotated[str, one_of(LANDS)]


class Stage(StrEnum):
    NIGHT = "night"
    DAWN = "dawn"
    STARVED = "starved"
    FLOCK_GONE = "flock gone"


class PastSeason(Record):
    night: Count  # The one that it followed.
    caught: Count  # By the player, in that night.
    habits: str = Field(max_length=400)  # The pack's, in words.
    eaten: Count  # By the pack.
    generations: Count
    flock: Census  # At its end.
    verdict: Verdict | None = None  # None until its controls have been raised.


class KeptSeason(Record):
    """All that a season's card and controls are made from. The worlds are their files, in Base64."""

    night: Count
    line: list[GiftName]
    gift: GiftName | None
    shadow: dict[str, Any]
    first_world: str
    last_world: str
    losses: list[tuple[Count, Count]] = Field(min_length=1)  # Ticks, and the sheep that had been lost by each.


class Progress(Document):
    """All that a campaign knows beyond its world. It is saved inside the world's file."""

    kind = "hunt"
    format: Literal[2] = 2
    seed: Count
    difficulty: rules.DifficultyName
    land: LandName
    goal: BreedName | None = None
    founders: Census
    stage: Stage = Stage.NIGHT
    stage_ends: Count = 0  # A tick.
    night: Count = Field(default=1, ge=1)
    belly: Share = 1
    score: Count = 0
    win_points: Count = 0  # The part of the score that was given for winning. Version 1 gave none.
    eaten: Count = 0  # By the player, in all.
    victims: list[Victim] = Field(default=[])  # Tonight's.
    gifts: list[GiftName] = Field(default=[])
    chosen: GiftName | None = None  # At this dawn, while its season passes.
    moves_made: list[Annotated[str, one_of(MOVES)]] = Field(default=[])
    shadow: dict[str, Any] | None = None  # The player's way of hunting, as far as it has been learned.
    seasons: list[PastSeason] = Field(default=[])
    leader: Count | None = None  # Its id, on the last night.
    leaders_caught: Count = 0
    meadow: MeadowNights | None = None
    # These are only in a file. A campaign has its own `History` and `Season`s.
    history: dict[str, Any] = Field(default={})
    kept: list[KeptSeason] = Field(default=[])


@migrations.step(Progress.kind, 1)
def _from_the_meadow(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a day in place of each season, the latest dawn's card, and its charts as a list of samples."""
    kept = dict(content)
    trend, meadow = kept.pop("trend"), MeadowNights.taken_from(kept)
    rows = [sample | (sample["means"] or {}) for sample in trend["samples"]]
    columns = {name: [row.get(name) for row in rows] for name in rows[0] if name != "means"}
    changed = {
        "land": MEADOW.name,
        "stage": Stage.DAWN.value if kept["stage"] == "day" else kept["stage"],
        "founders": {name: value for name, value in kept["founders"].items() if name != "spread"},
        "eaten": len(meadow["kill_ticks"]),
        "meadow": meadow,
        "victims": [{"traits": traits} for traits in kept.pop("eaten_tonight")],
        "history": {"stride": trend["stride"], "columns": columns},
    }
    return kept | changed
