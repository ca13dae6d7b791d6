"""The arrays through which compiled code reaches many worlds. What is shown has a row for each wolf of each world."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.addresses import floats_in, handle_at
from sim.engine.backend.handle import Handle, field
from sim.engine.state.arrays import Array, State, Table
from sim.engine.state.records import ByName, Record, Single
from sim.model.terms import MOVES

MATE_COLUMNS = ("east", "south", "facing_east", "facing_south", "eating")


class Outlook(Record):
    """A wolf as it knows itself. Every field is float32, so that rows of these are also a matrix."""

    facing_east: Single
    facing_south: Single
    stamina: Single
    running: Single
    winded: Single
    eating: Single
    recovering: Single
    stunned: Single
    scenting: Single
    tile_east: Single  # The offset of the middle of its tile.
    tile_south: Single
    ready: Annotated[NDArray[Any], ByName(np.float32, MOVES, "ready_to_{}")]
    making: Annotated[NDArray[Any], ByName(np.float32, MOVES, "making_{}")]


class Batch(Handle):
    addresses: Array = field(np.int64, None)  # Of each world's `State`.
    orders_given: Array = field(np.int64, None, None, 3)
    substeps_due: Array = field(np.int64, None)
    paused: Array = field(np.bool_, None)
    populations: Array = field(np.int64, None)
    kills_made: Array = field(np.int64, None)
    outlooks: Table[Outlook] = field(Outlook.dtype, None)
    sheep_columns: Array = field(np.int64, None)  # Which of a `Glimpse` are shown.
    sheep_shown: Array = field(np.float32, None, None, None)
    ground_shown: Array = field(np.float32, None, None, None)  # A square of cover above one of what blocks the way.
    mates_shown: Array = field(np.float32, None, None, len(MATE_COLUMNS))


world_at = handle_at(State)
floats_of = floats_in()
