"""A flock's counts and mean traits at one moment."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

import sim
from sim.model.terms import Cause
from sim.model.traits import traits_of

NO_DEATHS = {cause.name.lower(): 0 for cause in Cause if cause != Cause.NONE}


def traits_in(world: sim.World) -> list[str]:
    return list(traits_of(world.config))


def series_row(world: sim.World, sheep: NDArray[Any]) -> dict[str, Any]:
    """Return the counts so far, and the means over the living `sheep`."""
    row: dict[str, Any] = {"tick": world.tick, "sheep": len(sheep), "wolves": len(world.wolves), "births": world.births}
    row |= NO_DEATHS | world.deaths
    for name in ("energy", "age", "generation", *traits_in(world)):
        row[name] = np.float32(sheep[name].mean() if len(sheep) else np.nan)
    return row
