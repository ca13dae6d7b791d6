"""Makes a world's arrays, and grows them. The tick itself never allocates."""

import math
from typing import Any

import numpy as np

from sim.engine.backend.lanes import LANES, POINTS, RUN
from sim.engine.state import lookups
from sim.engine.state.arrays import CACHE_LINE, SPARSE_GRASS, Array, Layer, State
from sim.engine.state.choices import as_published, rules_of
from sim.engine.state.wiring import tables_of
from sim.model.config import Config, Merge, Profile, Shows
from sim.model.genome import FEWEST_INPUTS, layout_of, most_sheep
from sim.model.tables.senses import SENSE_TABLE
from sim.model.terms import NOBODY

GROWTH = 1.5
_PER_SHEEP = ("sheep", "bodies", "slots", "profiles", "tastes", "weights", "module_weights", "last_inputs")
_HABITS = ("habits", "learned_habits")


def zeros(dtype: Any, *shape: int) -> Array:
    """An array that starts on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return np.ndarray(shape, dtype, memory, start)


def _padded(*names: tuple[str, ...]) -> int:
    return -(-max(map(len, names)) // LANES) * LANES


def allocate(config: Config, sheep: int, wolves: int, pack: int = 1) -> Any:
    """Return an empty world with room for at least this many animals."""
    state: Any = State()
    size, layout = config.world.size, layout_of(config)
    inputs, outputs = layout.shape
    profile = _padded(layout.profile, layout.seen)
    looks = _padded(layout.seen) if layout.shows == Shows.BODY else profile
    # The lengths that `State` leaves open. Any others start at 0.
    lengths = {
        "profiles": (0, profile),
        "tastes": (0, _padded(layout.tastes)),
        "module_weights": (0, len(layout.action_modules)),
        "weights": (0, inputs, outputs),
        "noted": (0, inputs + 1, outputs),
        "last_inputs": (0, inputs),
        "tiles": ((size + 2 * lookups.REACH) ** 2 + RUN,),
        "event_genes": (0, len(config.body.own)),
        "values": (outputs,),
        "parents": (profile,),
        **dict.fromkeys(("looks", "shown", "victim_marks"), (0, looks)),
        **dict.fromkeys(("inputs", "inborn"), (inputs, outputs)),
        **dict.fromkeys(("terrain", "first_on_tile", "regrows_at", "next_in_calendar", "found_tiles"), (size * size,)),
    }
    tables = tables_of(config)
    for name, field in State.fields().items():
        if name not in tables:
            given = iter(lengths.get(name, ()))
            setattr(state, name, zeros(field.dtype, *(length or next(given, 0) for length in field.shape)))
    state.first_on_tile[:] = state.calendar[:] = NOBODY
    apply_settings(state, config)
    grow_sheep(state, config, sheep)
    grow_wolves(state, config, wolves)
    grow_pack(state, pack)
    state.work.pack = pack
    return state


def apply_settings(state: Any, config: Config) -> None:
    layout, work = layout_of(config), state.work
    state.rules = rules_of(config)
    for name, table in tables_of(config).items():
        setattr(state, name, table)
    state.situations = zeros(np.float32, len(state.scenes), *layout.shape)

    unlearned = len(layout.evaluation) * (config.mating.shows == Shows.LEARNING)
    work.extras_at = len(layout.profile) - unlearned
    work.action_modules_at = len(layout.profile) - len(layout.action_modules)
    work.body_ends = work.action_modules_at - len(layout.value_modules)
    work.body_at = work.body_ends - len(layout.body)
    work.profile_genes, work.taste_genes = len(layout.profile), len(layout.tastes)
    work.most_sheep, work.features = most_sheep(config), layout.most_features
    work.senses = sum(1 << source // LANES for source in set(state.feeds["source"].tolist()))
    work.least = 0 if config.terrain.map else -math.inf
    work.plain = all(scorer.features == tuple(SENSE_TABLE)[:FEWEST_INPUTS] for scorer in layout.scorers)
    work.published = work.plain and as_published(state.storage["rules"])
    work.per_tile = 1 / (config.senses.distance_scale or config.world.size)
    work.simultaneous, work.roaming, work.posed = config.brain.in_torch, config.sheep.roam, False

    state.slots["habits_known"] = state.slots["learned_habits_known"] = False
    state.slots["rated_id"] = NOBODY
    if remembers_kills(config):
        grow_victim_marks(state)
    grow_pack(state, largest_pack(config))


def largest_pack(config: Config) -> int:
    return max(config.pack.size, config.pack.most * config.pack.evolves)


def remembers_kills(config: Config) -> bool:
    return config.mating.merge in (Merge.VICTIM_LIKENESS, Merge.VICTIM_RESEMBLANCE)


def grow_sheep(state: Any, config: Config, needed: int) -> None:
    capacity = int(needed * GROWTH) + 16
    for name in (*_PER_SHEEP, *_HABITS, *["stances"] * config.sheep.roam):
        _lengthen(state, name, capacity)
    for name, same_as, apart in (
        ("looks", "profiles", config.mating.shows == Shows.BODY),
        ("shown", "looks", config.mating.profile != Profile.GENOME),
    ):
        if apart:
            _lengthen(state, name, capacity)
        else:
            setattr(state, name, getattr(state, same_as))
    if remembers_kills(config) or len(state.victim_marks):
        grow_victim_marks(state)
    if len(state.notes):
        grow_notes(state)
    state.found_sheep = zeros(np.uint32, capacity)
    state.queue = np.concatenate([state.queue, np.arange(len(state.queue), capacity, dtype=np.uint32)])


def grow_victim_marks(state: Any) -> None:
    _lengthen(state, "victim_marks", len(state.sheep))


def grow_notes(state: Any) -> None:
    _lengthen(state, "notes", len(state.sheep))
    _lengthen(state, "noted", len(state.sheep))


def grow_wolves(state: Any, config: Config, wolves: int) -> None:
    """Make room for each wolf to have a cub, and more."""
    capacity = 3 * wolves + 16
    points = max(capacity, config.world.size**2 // SPARSE_GRASS) + POINTS
    state.points, state.buckets = zeros(np.int32, len(Layer), 4, points), zeros(np.int32, len(Layer), points + 1, 2)
    _lengthen(state, "found_tiles", capacity)
    _lengthen(state, "wolves", capacity)


def grow_pack(state: Any, wolves: int) -> None:
    before = len(state.pack)
    for name in ("pack", "orders", "watches", "styles"):
        _lengthen(state, name, wolves)
    state.watches["prey"][before:], state.watches["expected"][before:] = NOBODY, np.nan


def grow_glimpses(state: Any, rows: int) -> None:
    _lengthen(state, "glimpses", rows)
    _lengthen(state, "gaps", rows + 1)


def grow_events(state: Any, needed: int) -> None:
    for name in ("events", "event_genes"):
        _lengthen(state, name, int(needed * GROWTH))


def _lengthen(state: State, name: str, length: int) -> None:
    old = getattr(state, name)
    if len(old) < length:
        new = zeros(old.dtype, length, *old.shape[1:])
        new[: len(old)] = old
        setattr(state, name, new)
