"""The records that a world is made of. Each class describes a numpy dtype, and is never instantiated."""

from typing import Annotated, Any, ClassVar, get_type_hints

import numba
import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.jit import COMPILED_TYPES
from sim.engine.backend.lanes import LANES
from sim.model.config import MAX_REACTION_SUBSTEPS
from sim.model.genome import INPUTS
from sim.model.terms import TRAITS, Cause

Tiny = Annotated[int, np.int8]
Small = Annotated[int, np.int16]
Medium = Annotated[int, np.int32]
Tile = Annotated[int, np.uint16]  # Unsigned, so that indexing with it needs no check for negatives.
Single = Annotated[float, np.float32]

SIGHTINGS = MAX_REACTION_SUBSTEPS + 1


class Record:
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["dtype"]
        cls.dtype = np.dtype([(name, _storage(hint)) for name, hint in hints.items()], align=True)
        COMPILED_TYPES[cls] = numba.from_dtype(cls.dtype)


def _storage(hint: Any) -> Any:
    return hint.__metadata__[0] if hasattr(hint, "__metadata__") else hint


class Sheep(Record):
    id: int
    mother: int  # The parent that chose to mate.
    father: int
    energy: float
    age: Medium
    generation: Medium
    eldest_lamb: Medium  # Greatest age at which a lamb of its own was its nearest sheep.
    kills_seen: Medium
    scares: Medium  # Turns spent with a wolf close by.
    last_value: Single  # V of its previous turn.
    last_estimate: Single  # Q of what it did then.
    carry: Single  # The fraction of a tile that its last move left over.
    alarm: Single
    x: Tile
    y: Tile
    dx: Tiny  # Its last move.
    dy: Tiny
    heading: Tiny
    choice: Tiny  # Which output of its action network it last took.


class Slot(Record):
    """What the engine knows of a storage slot. It follows from the sheep, so it is not saved."""

    rated_id: int  # The last sheep that it rated as a mate, whose rating still holds, or NOBODY.
    rating: Single
    rated_slot: Medium
    next_on_tile: Medium
    alive: bool
    habits_known: bool


class Wolf(Record):
    id: int
    energy: float
    x: Tile
    y: Tile
    dx: Tiny
    dy: Tiny
    heading: Tiny


class Player(Record):
    x: float
    y: float
    dx: float  # The way it faces.
    dy: float
    stamina: float
    kills: int
    eating: int  # Sub-steps left.
    recovering: int
    running: bool
    winded: bool
    was_loud: bool  # At some time in this tick.
    exists: bool


class Order(Record):
    """A `Command`, quantised."""

    dx: Tiny
    dy: Tiny
    run: bool
    bite: bool


class Style(Record):
    """A `Hunter`."""

    charge_from: float
    stamina_to_charge: float
    reaction_seconds: float
    appetite: Annotated[NDArray[Any], (np.float64, len(TRAITS))]


class Watch(Record):
    """What a scripted hunter has seen."""

    glances: int
    prey: int
    x: float
    y: float
    dx: float
    dy: float
    charging: bool
    expected: Annotated[NDArray[Any], (np.float64, (SIGHTINGS, 2))]  # Where each glance put the prey; NaN for none.


class Clock(Record):
    tick: int
    substep: int
    dice: Annotated[int, np.uint64]
    next_sheep_id: int
    next_wolf_id: int
    oldest: int
    sheep_steps: int
    wolf_steps: int
    cull_due: float
    deaths: Annotated[NDArray[Any], (np.int64, len(Cause))]


class Work(Record):
    """Counts and cursors that follow from the rest, and what the current call was asked to do."""

    slots: int  # Slots in use: the living, and those who died in this tick.
    sheep: int
    most_sheep: int
    wolves: int
    grown: int
    events: int
    events_needed: int
    turns: int  # How many slots act in this tick.
    turns_taken: int
    luck: int  # Drawn in each tick; with a sheep's id, it breaks the ties among what that sheep senses.
    substeps_left: int
    driver: int
    extras_at: int  # What a sheep shows besides its genes lies this far beyond the gene that it is about.
    action_modules_at: int  # In the profile.
    stage: int  # Of a tick under the simultaneous schedule.
    simultaneous: bool
    posed: bool  # Whether the table of situations is filled.
    recording: bool
    player_in_field: bool


class Cells(Record):
    """The shape of one set of buckets."""

    points: int
    per_side: int
    shift: int  # A bucket is 2**shift tiles wide.


class Portrait(Record):
    """A sheep as callers see it."""

    id: int
    x: Medium
    y: Medium
    dx: Tiny
    dy: Tiny
    heading: Tiny
    action: Tiny
    alarm: Single
    energy: float
    age: Medium
    generation: Medium
    scares: Medium
    mother: int
    father: int
    wool: Single
    legs: Single
    ears: Single
    wariness: Single
    flocking: Single
    choosiness: Single


class Note(Record):
    """What a sheep sensed and thought in its latest turn. Only the inspector reads it."""

    id: int
    tick: int
    partner: int
    previous_value: Single
    x: Tile  # Where it stood.
    y: Tile
    sightings: Annotated[NDArray[Any], (np.int32, (3, 3))]  # For a sheep, a wolf and grass: exists, dx, dy.
    inputs: Annotated[NDArray[Any], (np.float32, (INPUTS, LANES))]
    values: Annotated[NDArray[Any], (np.float32, LANES)]


class EventRow(Record):
    """One event. The fields from `id` on describe its sheep."""

    kind: Tiny
    cause: Tiny
    tick: int
    x: Single
    y: Single
    other: int
    id: int
    mother: int
    father: int
    age: Medium
    generation: Medium
    wool: Single
    legs: Single
    ears: Single
    wariness: Single
