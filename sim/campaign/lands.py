"""Where a hunt can be. A land is the moor with other settings, under which other answers to a wolf pay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import sim
from sim.campaign.breeds import Breed
from sim.model.tables.habits import HABIT_TABLE


@dataclass(frozen=True)
class Land:
    name: str
    nature: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    opened_by: str | None = None  # The goal that must be met.
    light: tuple[int, int, int] = (255, 255, 255)
    wolves: int = 4  # In a season's pack.
    season: float = 1  # Its length, as a share of the usual.
    preset: str = "moor"

    def allows(self, breed: Breed) -> bool:
        habits = (HABIT_TABLE[mark.figure] for mark in breed.marks if mark.figure in HABIT_TABLE)
        return not any(habit.behaviour in self.settings.get("sheep.barred", ()) for habit in habits)

    def config(self) -> sim.Config:
        """As on the first night, when the wolf has no moves."""
        return sim.preset(self.preset, {**self.settings, "player.moves": []})


MOOR = Land("The moor", "Heather, rocks and pools. Any answer to a wolf can pay here.")
ROWS = (
    MOOR,
    Land(
        "The downs",
        "Open turf with nowhere to hide, and firm ground for long legs.",
        {
            "terrain.thickets": 0,
            "sheep.barred": ["hide"],
            "terrain.ponds": 0,
            "body.legs_max": 1.15,
            "body.horns_min": 0.1,
            "body.horns_max": 0.4,
            "grass.energy": 18,
        },
        "Blackfleece",
        (255, 250, 215),
    ),
    Land(
        "The crags",
        "Broken rock, where a sheep runs badly and a pair of horns counts for more.",
        {
            "terrain.thickets": 4,
            "terrain.rocks": 14,
            "body.legs_max": 0.8,
            "body.horns_min": 0.45,
            "defence.turn": 0.22,
        },
        "Longhorn",
        (222, 226, 255),
    ),
    Land(
        "The bracken",
        "Deep cover on every side. A sheep that keeps still is hard to find.",
        {"terrain.thickets": 42, "terrain.rocks": 1, "body.hidden_max": 1.2, "body.horns_max": 0.7, "grass.energy": 23},
        "Skulker",
        (255, 222, 190),
    ),
    Land(
        "The fens",
        "Still water, over which every sound and every warning carries.",
        {
            "terrain.thickets": 6,
            "terrain.ponds": 9,
            "body.ears_max": 6.5,
            "defence.bleat_range": 6,
            "body.horns_max": 0.7,
        },
        "Lapsheep",
        (200, 250, 245),
    ),
)
# No new hunt begins here. Its sheep change so fast that one wolf and a short season do as much.
MEADOW = Land("The meadow", "Open grass, where sheep can only run.", wolves=1, season=0.02, preset="meadow")
LANDS = {land.name: land for land in (*ROWS, MEADOW)}


def opened_by(*breeds: str) -> list[Land]:
    return [land for land in ROWS if land.opened_by in breeds]
