"""All the arrays of one world."""

from enum import IntEnum
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.handle import Handle, View, field
from sim.engine.backend.lanes import LANES, NO_RANK, WINDOW
from sim.engine.backend.signatures import COMPILED_TYPES, type_of
from sim.engine.state import lookups, records
from sim.engine.state.choices import PUBLISHED, RULES
from sim.model.config import Config
from sim.model.own_genes import MOST_GENES
from sim.model.tables.senses import SENSE_TABLE
from sim.model.terms import BODY_GENES, CUES, HABITS, MOVES, URGES

Array = NDArray[Any]
Matrix = NDArray[np.float32]
Vector = NDArray[np.floating[Any]]  # Of float32.
Row = TypeVar("Row")
COMPILED_TYPES[Matrix], COMPILED_TYPES[Vector] = View(type_of(np.float32), 2), View(type_of(np.float32), 1)

CACHE_LINE = 64
CALENDAR_DAYS = 1024
SPARSE_GRASS = 512  # Grass is sparse when fewer than one tile in this many is grown.
NO_ACTION = -1e30  # Added to the outputs that are not actions.
NEARBY = 32  # Bearings up to this many tiles away along each axis come from a table.
LOOK_AHEAD = 16  # Turns.


class Layer(IntEnum):
    """The sets of points that are kept in buckets."""

    WOLVES = 0
    GRASS = 1
    SHEEP = 2  # Their tiles, while wolves that outnumber them act.


class Table(Protocol[Row]):
    """An array of records."""

    def __getitem__(self, index: int) -> Row: ...
    def __setitem__(self, index: int, row: Row) -> None: ...
    def __len__(self) -> int: ...


class State(Handle):
    rules: Config = field(RULES, usual=PUBLISHED)
    clock: records.Clock = field(records.Clock.dtype)
    work: records.Work = field(records.Work.dtype)
    wolves: Table[records.Wolf] = field(records.Wolf.dtype, None)
    events: Table[records.EventRow] = field(records.EventRow.dtype, None)
    event_genes: Array = field(np.float32, None, None)  # For each event, its sheep's genes of the host's own.
    threats: Table[records.Threat] = field(records.Threat.dtype, None)

    # A row for each commanded wolf.
    pack: Table[records.PackWolf] = field(records.PackWolf.dtype, None)
    orders: Table[records.Order] = field(records.Order.dtype, None)
    watches: Table[records.Watch] = field(records.Watch.dtype, None)
    styles: Table[records.Style] = field(records.Style.dtype, None)  # Of those that have a way of their own.
    told: Table[records.Style] = field(records.Style.dtype, 1)  # How the rest hunt.
    pursuit: Array = field(np.float32, None, len(CUES) + len(URGES))  # Its network; no rows for a script.

    # A row for each slot. A sheep keeps its slot for life, and no result depends on which it has.
    queue: Array = field(np.uint32, None)  # The slots in use, in acting order, then the free ones.
    sheep: Table[records.Sheep] = field(records.Sheep.dtype, None)
    stances: Table[records.Stance] = field(records.Stance.dtype, None)  # Empty unless sheep roam.
    bodies: Table[records.Body] = field(records.Body.dtype, None)
    slots: Table[records.Slot] = field(records.Slot.dtype, None)
    profiles: Array = field(np.float32, None, None)  # Rows of genes are padded with zeros to whole lanes.
    tastes: Array = field(np.float32, None, None)
    looks: Array = field(np.float32, None, None)  # The profiles themselves, unless only the body shows.
    shown: Array = field(np.float32, None, None)  # The looks themselves, except under a control.
    victim_marks: Array = field(np.float32, None, None)  # What set apart the sheep that it saw killed.
    weights: Array = field(np.float32, None, None, None)  # As learned so far, by input and output.
    module_weights: Array = field(np.float32, None, None)  # Of a torch brain's action modules, as learned so far.
    last_inputs: Array = field(np.float32, None, None)
    habits: Array = field(np.float32, None, len(HABITS))  # As born; worked out when first asked for.
    learned_habits: Array = field(np.float32, None, len(HABITS))  # The same, kept until its weights change.
    notes: Table[records.Note] = field(records.Note.dtype, None)  # These two are empty unless they are asked for.
    noted: Array = field(np.float32, None, None, None)  # The inputs of its latest turn, then the values.

    # The ground.
    terrain: Array = field(np.uint8, None)
    tiles: Array = field(np.uint8, None)  # Flags, in rows with a border that repeats the far side.
    first_on_tile: Array = field(np.int32, None)
    regrows_at: Array = field(np.int64, None)  # 0 where grown.
    calendar: Array = field(np.int32, CALENDAR_DAYS)  # Heads of the lists of bare tiles, by tick of regrowth.
    next_in_calendar: Array = field(np.int32, None)
    cells: Table[records.Cells] = field(records.Cells.dtype, len(Layer))
    points: Array = field(np.int32, len(Layer), 4, None)
    buckets: Array = field(np.int32, len(Layer), None, 2)

    # Tables that follow from the settings.
    ghosts: Array = field(np.uint16, None)
    ranks: Array = field(np.uint8, lookups.TIE_ORDERS, WINDOW + 1, WINDOW + 1)
    ranked_offsets: Array = field(np.int8, lookups.TIE_ORDERS, NO_RANK + 1, 2)
    bearings: Array = field(np.float32, 4, 2 * NEARBY + 1, 2 * NEARBY + 1)  # By heading, then offset.
    noise: Array = field(np.float32, 2**lookups.NOISE_BITS)
    actions: Array = field(np.int8, None)  # Of each output.
    open_outputs: Array = field(np.int8, None)  # Those that are not barred.
    only_actions: Array = field(np.float32, None)
    wiring: Array = field(np.int16, None, None)  # The gene behind each weight.
    feeds: Table[records.Feed] = field(records.Feed.dtype, None)
    plastic: Array = field(np.float32, None, None)  # By output and input: 1 where learning may change a weight.
    shares_weights: Array = field(np.float32, None, None)
    body_genes: Array = field(np.int16, len(BODY_GENES))  # Where each lies in the profile, or NOBODY.
    own_costs: Array = field(np.float64, None)  # Of the host's own genes, which are the last of the body's.
    mutation: Array = field(np.float32, 2, None)  # For the profile, then the taste.
    instincts: Array = field(np.float32, None)
    founders: Array = field(np.float32, None, None)  # Their genomes.
    move_rules: Table[records.MoveRules] = field(records.MoveRules.dtype, len(MOVES))
    scenes: Table[records.Scene] = field(records.Scene.dtype, None)
    situations: Array = field(np.float32, None, None, None)  # The inputs in each scene, once they are first needed.
    probes: Table[records.ProbeRow] = field(records.ProbeRow.dtype, None)
    fitting: Array = field(np.float32, None, 2, None)  # 0 for a probe's fitting actions, then the others; else -inf.

    # Scratch space.
    sensations: Array = field(np.float32, len(SENSE_TABLE), LANES)
    inputs: Array = field(np.float32, None, None)
    values: Array = field(np.float32, None)
    measured: Array = field(np.float64, len(HABITS))
    sums: Array = field(np.float64, len(BODY_GENES) + MOST_GENES)
    parents: Array = field(np.float32, 2, None)
    upcoming_tiles: Array = field(np.int64, LOOK_AHEAD)
    ratings: Array = field(np.float32, None, None)
    inborn: Array = field(np.float32, None, None)
    found_tiles: Array = field(np.int16, None, 2)
    found_sheep: Array = field(np.uint32, None)
    portraits: Table[records.Portrait] = field(records.Portrait.dtype, None)
    cues: Array = field(np.float32, len(CUES))
    glimpses: Table[records.Glimpse] = field(records.Glimpse.dtype, None)
    gaps: Array = field(np.float64, None)  # One more than there are glimpses.

    # What the simultaneous schedule hands to torch and takes back, with a row for each turn.
    suitors: Array = field(np.int32, None, None)
    fancies: Array = field(np.float32, None, None)  # What her preference module adds to each suitor's appeal.
    partners: Array = field(np.int32, None)
    sensed: Array = field(np.float32, None, None, None)
    thoughts: Array = field(np.float32, None, None)
