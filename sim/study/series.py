"""A flock's counts and mean traits at one moment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

import sim
from sim.model.terms import Cause
from sim.model.traits import habits_of, traits_of

NO_DEATHS = {cause.name.lower(): 0 for cause in Cause if cause != Cause.NONE}
LEARNED = "learned_"


def series_columns(config: sim.Config) -> list[str]:
    """Those of `series_row` with `learned`."""
    habits = [LEARNED + habit for habit in _habits(config)]
    return ["tick", "sheep", "wolves", "births", *NO_DEATHS, *_averaged(config), *habits]


def series_row(world: sim.World, sheep: NDArray[Any], *, learned: bool = False) -> dict[str, Any]:
    """Return the counts so far, and the means over the living `sheep`. With `learned`, also their present habits."""
    row: dict[str, Any] = {"tick": world.tick, "sheep": len(sheep), "wolves": len(world.wolves), "births": world.births}
    row |= NO_DEATHS | world.deaths | _means(sheep, _averaged(world.config))
    if learned:
        row |= {LEARNED + habit: mean for habit, mean in _means(world.sheep_as_learned, _habits(world.config)).items()}
    return row


def _averaged(config: sim.Config) -> list[str]:
    return ["energy", "age", "generation", *traits_of(config)]


def _habits(config: sim.Config) -> list[str]:
    return [habit.name for habit in habits_of(config)]


def _means(sheep: NDArray[Any], names: list[str]) -> dict[str, np.float32]:
    if not len(sheep):
        return dict.fromkeys(names, np.float32(np.nan))
    totals = np.add.reduce(np.array([sheep[name] for name in names], float), axis=1)  # One call costs less than many.
    return dict(zip(names, (totals / len(sheep)).astype(np.float32), strict=True))
