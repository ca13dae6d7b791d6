"""Reads rows of `world.sheep`, events and lives by name, whichever traits they have."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.model.terms import PLAYER, Event
from sim.model.traits import TRAIT_TABLE


def recorded(traits: Iterable[str], rows: NDArray[Any] | np.void) -> tuple[str, ...]:
    """Those of the traits that the rows have a column for."""
    return tuple(trait for trait in traits if trait in (rows.dtype.names or ()))


def trait_values(sheep: np.void, traits: Iterable[str] = TRAIT_TABLE) -> dict[str, float]:
    return {trait: float(sheep[trait]) for trait in recorded(traits, sheep)}


def player_kills(events: NDArray[Any]) -> NDArray[Any]:
    if not len(events):
        return events
    return np.asarray(events[(events["kind"] == Event.DEATH) & (events["other"] == PLAYER)])
