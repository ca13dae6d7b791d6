"""Adds a host's own genes to rows of sheep or events, whose other columns are the same in every world."""

from functools import cache
from typing import Any

import numpy as np

from sim.engine.state.arrays import Array
from sim.model.config import Config
from sim.model.fields import Names


def with_own_genes(rows: Array, genes: Array, config: Config) -> Array:
    """`genes` has a row for each of `rows`, and a column for each of `body.own`."""
    names = tuple(config.body.own_costs)
    wider = np.zeros(len(rows), _widened(rows.dtype, names))
    wider[list(rows.dtype.names or ())] = rows
    for name, column in zip(names, genes.T, strict=True):
        wider[name] = column
    return wider


@cache
def _widened(dtype: np.dtype[Any], names: Names) -> np.dtype[Any]:
    columns = [(name, dtype[name]) for name in dtype.names or ()]
    return np.dtype(columns + [(name, np.dtype(np.float32)) for name in names], align=True)
