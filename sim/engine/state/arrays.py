"""All the arrays of one world, and how they grow."""

import math
from enum import IntEnum
from typing import Any, Protocol, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.handle import Handle, View, field
from sim.engine.backend.jit import COMPILED_TYPES
from sim.engine.backend.lanes import LANES, NO_RANK, POINTS, RUN, WINDOW
from sim.engine.state import lookups
from sim.engine.state.choices import RULES, rules_of
from sim.engine.state.records import (
    Cells,
    Clock,
    EventRow,
    Note,
    Order,
    Player,
    Portrait,
    Sheep,
    Slot,
    Style,
    Watch,
    Wolf,
    Work,
)
from sim.model.config import Config, Merge, Plastic, Profile, Shows
from sim.model.genome import INPUTS, WOLF_FEATURES, layout_of
from sim.model.terms import BODY_GENES, CUES, HABITS, NOBODY, URGES

Array = NDArray[Any]
Matrix = NDArray[np.float32]
Row = TypeVar("Row")
COMPILED_TYPES[Matrix] = View(numba.float32, 2)

CACHE_LINE = 64
CALENDAR_DAYS = 1024
SPARSE_GRASS = 512  # Grass is sparse when fewer than one tile in this many is grown.
NO_ACTION = -1e30  # Added to the outputs that are not actions.
NEARBY = 32  # Bearings up to this many tiles away along each axis come from a table.
GROWTH = 1.5
LOOK_AHEAD = 16  # Turns.
SITUATIONS = 64  # In which habits are measured.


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
    rules: Config = field(RULES)
    clock: Clock = field(Clock.dtype)
    work: Work = field(Work.dtype)
    player: Player = field(Player.dtype)
    order: Order = field(Order.dtype)
    style: Style = field(Style.dtype)
    watch: Watch = field(Watch.dtype)
    pursuit: Array = field(np.float32, None, len(CUES) + len(URGES))  # A shadow's network; no rows for a script.
    wolves: Table[Wolf] = field(Wolf.dtype, None)
    events: Table[EventRow] = field(EventRow.dtype, None)

    # A row for each slot. A sheep keeps its slot for life, and no result depends on which it has.
    queue: Array = field(np.uint32, None)  # The slots in use, in acting order, then the free ones.
    sheep: Table[Sheep] = field(Sheep.dtype, None)
    slots: Table[Slot] = field(Slot.dtype, None)
    profiles: Array = field(np.float32, None, None)  # Rows of genes are padded with zeros to whole lanes.
    tastes: Array = field(np.float32, None, None)
    shown: Array = field(np.float32, None, None)  # The profiles themselves, except under a control.
    victim_marks: Array = field(np.float32, None, None)  # What set apart the sheep that it saw killed.
    weights: Array = field(np.float32, None, INPUTS, LANES)  # As learned so far; a lane for each output.
    module_weights: Array = field(np.float32, None, None)  # Of a torch brain's action modules, as learned so far.
    last_inputs: Array = field(np.float32, None, INPUTS)
    habits: Array = field(np.float32, None, len(HABITS))  # As born; worked out when first asked for.
    notes: Table[Note] = field(Note.dtype, None)  # Empty, and never written, unless they are asked for.

    # The ground.
    tiles: Array = field(np.uint8, None)  # Flags, in rows with a border that repeats the far side.
    first_on_tile: Array = field(np.int32, None)
    regrows_at: Array = field(np.int64, None)  # 0 where grown.
    calendar: Array = field(np.int32, CALENDAR_DAYS)  # Heads of the lists of bare tiles, by tick of regrowth.
    next_in_calendar: Array = field(np.int32, None)
    cells: Table[Cells] = field(Cells.dtype, len(Layer))
    points: Array = field(np.int32, len(Layer), 4, None)
    buckets: Array = field(np.int32, len(Layer), None, 2)

    # Tables that follow from the settings.
    ghosts: Array = field(np.uint16, None)
    ranks: Array = field(np.uint8, lookups.TIE_ORDERS, WINDOW, WINDOW + 1)
    ranked_offsets: Array = field(np.int8, lookups.TIE_ORDERS, NO_RANK + 1, 2)
    bearings: Array = field(np.float32, 2 * NEARBY + 1, 2 * NEARBY + 1)
    noise: Array = field(np.float32, 2**lookups.NOISE_BITS)
    actions: Array = field(np.int8, None)
    only_actions: Array = field(np.float32, LANES)
    wiring: Array = field(np.int16, INPUTS, LANES)  # The gene behind each weight.
    plastic: Array = field(np.float32, LANES, INPUTS)  # 1 where learning may change a weight.
    shares_weights: Array = field(np.float32, LANES, LANES)
    body_genes: Array = field(np.int16, len(BODY_GENES))
    mutation: Array = field(np.float32, 2, None)  # For the profile, then the taste.
    situations: Array = field(np.float32, SITUATIONS, INPUTS, LANES)  # These two are filled when first needed.
    fitting: Array = field(np.float32, SITUATIONS, 2, LANES)  # 0 for the actions that fit, then the others; else -inf.

    # Scratch space.
    inputs: Array = field(np.float32, INPUTS, LANES)
    upcoming_tiles: Array = field(np.int64, LOOK_AHEAD)
    ratings: Array = field(np.float32, None, None)
    inborn: Array = field(np.float32, INPUTS, LANES)
    found_tiles: Array = field(np.int16, None, 2)
    found_sheep: Array = field(np.uint32, None)
    portraits: Table[Portrait] = field(Portrait.dtype, None)
    cues: Array = field(np.float32, len(CUES))
    in_sight: Array = field(np.float32, None, None)

    # What the simultaneous schedule hands to torch and takes back, with a row for each turn.
    suitors: Array = field(np.int32, None, None)
    fancies: Array = field(np.float32, None, None)  # What her preference module adds to each suitor's appeal.
    partners: Array = field(np.int32, None)
    sensed: Array = field(np.float32, None, INPUTS, LANES)
    thoughts: Array = field(np.float32, None, LANES)


def zeros(dtype: Any, *shape: int) -> Array:
    """An array that starts on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return np.ndarray(shape, dtype, memory, start)


def allocate(config: Config, sheep: int, wolves: int) -> State:
    """Return an empty world with room for at least this many animals."""
    state: Any = State()
    size, layout = config.world.size, layout_of(config)
    width, seen_width, taste_width = (
        -(-len(names) // LANES) * LANES for names in (layout.profile, layout.seen, layout.tastes)
    )
    records = {"clock": Clock, "work": Work, "player": Player, "order": Order, "style": Style, "watch": Watch}
    for name, record in records.items():
        setattr(state, name, zeros(record.dtype))
    state.watch.prey, state.watch.expected = NOBODY, np.nan
    state.wolves, state.events, state.portraits = (
        zeros(Wolf.dtype, 0),
        zeros(EventRow.dtype, 0),
        zeros(Portrait.dtype, 0),
    )

    state.queue, state.sheep, state.slots = zeros(np.uint32, 0), zeros(Sheep.dtype, 0), zeros(Slot.dtype, 0)
    state.profiles = state.shown = state.victim_marks = zeros(np.float32, 0, max(width, seen_width))
    state.tastes = zeros(np.float32, 0, taste_width)
    state.module_weights = zeros(np.float32, 0, len(layout.action_modules))
    state.weights, state.last_inputs = zeros(np.float32, 0, INPUTS, LANES), zeros(np.float32, 0, INPUTS)

    state.habits, state.notes = zeros(np.float32, 0, len(HABITS)), zeros(Note.dtype, 0)

    state.tiles = zeros(np.uint8, (size + 2 * lookups.REACH) ** 2 + RUN)
    state.first_on_tile = np.full(size * size, NOBODY, np.int32)
    state.regrows_at, state.next_in_calendar = zeros(np.int64, size * size), zeros(np.int32, size * size)
    state.calendar = np.full(CALENDAR_DAYS, NOBODY, np.int32)
    state.bearings = zeros(np.float32, 2 * NEARBY + 1, 2 * NEARBY + 1)
    state.situations, state.fitting = (
        zeros(np.float32, SITUATIONS, INPUTS, LANES),
        zeros(np.float32, SITUATIONS, 2, LANES),
    )
    state.cells = zeros(Cells.dtype, len(Layer))

    state.inputs, state.inborn = zeros(np.float32, INPUTS, LANES), zeros(np.float32, INPUTS, LANES)
    state.found_tiles, state.upcoming_tiles = zeros(np.int16, size * size, 2), zeros(np.int64, LOOK_AHEAD)
    state.pursuit, state.cues = zeros(np.float32, 0, len(CUES) + len(URGES)), zeros(np.float32, len(CUES))

    apply_settings(state, config)
    grow_sheep(state, config, sheep)
    grow_wolves(state, config, wolves)
    return state  # type: ignore[no-any-return]


def apply_settings(state: Any, config: Config) -> None:
    size, layout = config.world.size, layout_of(config)
    state.rules = rules_of(config)
    state.ghosts = lookups.ghosts(size)
    state.ranks, state.ranked_offsets = lookups.window_ranks(min(lookups.REACH, size // 2))
    state.noise = lookups.noise_quantiles(config.genes.noise)

    state.actions = np.array(layout.actions, np.int8)
    state.only_actions = np.where(np.arange(LANES) < len(layout.actions), 0, NO_ACTION).astype(np.float32)
    state.wiring, state.shares_weights = np.full((INPUTS, LANES), NOBODY, np.int16), zeros(np.float32, LANES, LANES)
    state.plastic = zeros(np.float32, LANES, INPUTS)
    for scorer in layout.scorers:
        outputs = layout.outputs(scorer)
        state.wiring[: len(scorer.features), outputs] = np.array(layout.weights(scorer))[:, None]
        state.plastic[outputs, : len(scorer.features)] = [
            config.learning.weights == Plastic.ALL or feature in WOLF_FEATURES for feature in scorer.features
        ]
        state.shares_weights[np.ix_(outputs, outputs)] = 1
    body = [layout.profile.index(gene) for gene in layout.body]
    state.body_genes = np.array(body or [NOBODY] * len(BODY_GENES), np.int16)

    state.mutation = zeros(np.float32, 2, max(state.profiles.shape[1], state.tastes.shape[1]))
    state.mutation[0, : len(layout.profile)] = config.genes.weight_mutation
    state.mutation[1, : len(layout.tastes)] = config.genes.preference_mutation
    state.mutation[0, body] = config.genes.body_mutation

    unlearned = len(layout.evaluation) * (config.mating.shows == Shows.LEARNING)
    state.work.extras_at = len(layout.profile) - unlearned
    state.work.action_modules_at = len(layout.profile) - len(layout.action_modules)
    state.work.most_sheep = layout.most_sheep
    state.work.simultaneous = config.brain.in_torch
    state.work.posed = False

    state.slots["habits_known"], state.slots["rated_id"] = False, NOBODY
    if config.mating.merge == Merge.VICTIM_LIKENESS:
        grow_victim_marks(state)


def grow_sheep(state: Any, config: Config, needed: int) -> None:
    capacity = int(needed * GROWTH) + 16
    for name in ("sheep", "slots", "profiles", "tastes", "weights", "module_weights", "last_inputs", "habits"):
        _lengthen(state, name, capacity)
    if config.mating.profile == Profile.GENOME:
        state.shown = state.profiles
    else:
        _lengthen(state, "shown", capacity)
    if config.mating.merge == Merge.VICTIM_LIKENESS or len(state.victim_marks):
        grow_victim_marks(state)
    if len(state.notes):
        grow_notes(state)
    state.found_sheep = zeros(np.uint32, capacity)
    state.queue = np.concatenate([state.queue, np.arange(len(state.queue), capacity, dtype=np.uint32)])


def grow_victim_marks(state: Any) -> None:
    _lengthen(state, "victim_marks", len(state.sheep))


def grow_notes(state: Any) -> None:
    _lengthen(state, "notes", len(state.sheep))


def grow_wolves(state: Any, config: Config, wolves: int) -> None:
    """Make room for each wolf to have a cub, and more."""
    capacity = 3 * wolves + 16
    points = max(capacity, config.world.size**2 // SPARSE_GRASS) + POINTS
    state.points, state.buckets = zeros(np.int32, len(Layer), 4, points), zeros(np.int32, len(Layer), points + 1, 2)
    _lengthen(state, "found_tiles", capacity)
    _lengthen(state, "wolves", capacity)


def grow_events(state: Any, needed: int) -> None:
    _lengthen(state, "events", int(needed * GROWTH))


def _lengthen(state: State, name: str, length: int) -> None:
    old = getattr(state, name)
    if len(old) < length:
        new = zeros(old.dtype, length, *old.shape[1:])
        new[: len(old)] = old
        setattr(state, name, new)
