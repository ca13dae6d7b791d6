"""Ancestry in the form of the ALife Data Standards, given out as lives end, so that memory follows the flock's size."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.base import tables
from sim.base.tables import Table
from sim.model.terms import NOBODY, Event

if TYPE_CHECKING:
    from sim.world.world import World


class Lives:
    """Every sheep from the eldest still living onward, in order of id. `ended` is NaN for the living."""

    def __init__(self, world: "World") -> None:
        """Whoever lives now is a root, even in a world that was loaded."""
        sheep = world.sheep
        nobody = np.full(len(sheep), NOBODY)
        self._table = _born(sheep["id"], nobody, nobody, world.tick - sheep["age"].astype(np.int64))

    def add(self, events: NDArray[Any]) -> None:
        born, died = events["kind"] == Event.BIRTH, events["kind"] == Event.DEATH
        lambs = _born(*(events[name][born] for name in ("id", "mother", "father", "tick")))
        self._table = table = tables.joined([self._table, lambs])
        table["ended"][np.searchsorted(table["id"], events["id"][died])] = events["tick"][died]

    def take(self, *, living_too: bool) -> Table:
        """Remove and return those older than every living sheep, or all. So parents come before their lambs."""
        table = self._table
        taken = living_too | np.logical_and.accumulate(~np.isnan(table["ended"]))
        self._table = tables.where(table, ~taken)
        return tables.where(table, taken)


def _born(ids: NDArray[Any], mothers: NDArray[Any], fathers: NDArray[Any], ticks: NDArray[Any]) -> Table:
    table = {"id": ids, "mother": mothers, "father": fathers, "began": ticks, "ended": np.full(len(ids), np.nan)}
    return tables.where(table, ids.argsort())


def phylogeny(lives: Table, *, both_parents: bool) -> Table:
    parents = [
        "[none]" if mother == NOBODY else f"[{mother},{father}]" if both_parents else f"[{mother}]"
        for mother, father in zip(lives["mother"].tolist(), lives["father"].tolist(), strict=True)
    ]
    return {
        "id": lives["id"],
        "ancestor_list": np.array(parents, str),
        "origin_time": lives["began"],
        "destruction_time": lives["ended"],
    }
