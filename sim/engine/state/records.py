"""The records that a world is made of. Each class describes a numpy dtype, and is never instantiated."""

from typing import Annotated, Any, ClassVar, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from sim.engine.backend.signatures import COMPILED_TYPES, type_of
from sim.model.commands import HESITATIONS
from sim.model.config import MAX_REACTION_SUBSTEPS
from sim.model.terms import MOVES, TRAITS, Cause

Tiny = Annotated[int, np.int8]
Small = Annotated[int, np.int16]
Medium = Annotated[int, np.int32]
Tile = Annotated[int, np.uint16]  # Unsigned, so that indexing with it needs no check for negatives.
Single = Annotated[float, np.float32]

SIGHTINGS = MAX_REACTION_SUBSTEPS + 1


class ByName(NamedTuple):
    """A number for each row of a table. Compiled code indexes it; files and callers get a column for each name."""

    kind: Any
    names: tuple[str, ...]
    column: str = "{}"


class Record:
    dtype: ClassVar[np.dtype[Any]]
    columns: ClassVar[np.dtype[Any]]  # The same bytes, with each `ByName` spread out.

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields, columns = [], []
        for name, hint in list(hints.items())[2:]:
            stored = hint.__metadata__[0] if hasattr(hint, "__metadata__") else hint
            if isinstance(stored, ByName):
                fields.append((name, (stored.kind, (len(stored.names),))))
                columns += [(stored.column.format(row), stored.kind) for row in stored.names]
            else:
                fields.append((name, stored))
                columns.append((name, stored))
        cls.dtype, cls.columns = np.dtype(fields, align=True), np.dtype(columns, align=True)
        COMPILED_TYPES[cls] = type_of(cls.dtype)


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


class Stance(Record):
    """What more there is to a sheep that roams. Its `Sheep` then holds only the tile that it is filed under."""

    x: float
    y: float
    dx: float  # Its last move.
    dy: float
    facing_x: float
    facing_y: float
    threat_x: float  # Where it last heard of a wolf.
    threat_y: float
    surprise: Single  # The size of its latest learning step.
    fright: Small  # Ticks for which it will stay alarmed.
    startled: Small  # Ticks for which it can neither hide nor stand.
    chewing: Small
    instead: Tiny  # An `Instead`.
    ram: bool
    crouched: bool
    at_bay: bool  # Standing with lowered horns.
    huddled: bool
    watching: bool


class Body(Record):
    """What a sheep's body genes come to. It follows from them, so it is not saved."""

    hearing: float  # Tiles at which it hears a quiet wolf.
    sprint: float  # Tiles in a move while alarmed.
    guard: float  # Chance that its horns turn a bite.
    seen_from: float  # Tiles from which a wolf sees it as it crouches.
    upkeep: float  # Energy spent every tick.


class Slot(Record):
    """What the engine knows of a storage slot. It follows from the sheep, so it is not saved."""

    rated_id: int  # The last sheep that it rated as a mate, whose rating still holds, or NOBODY.
    rating: Single
    rated_slot: Medium
    next_on_tile: Medium
    mothers_slot: Medium  # Where she was when it was born. Another sheep may be there now.
    alive: bool
    habits_known: bool
    learned_habits_known: bool


class Wolf(Record):
    id: int
    energy: float
    x: Tile
    y: Tile
    dx: Tiny
    dy: Tiny
    heading: Tiny


class PackWolf(Record):
    """A wolf that obeys commands. The first is the player's."""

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
    stunned: int  # Sub-steps left.
    scenting: int
    belly: float  # Meals in hand, in a pack that evolves.
    generation: int  # 0 while it hunts as it is told, and from 1 once it has a way of its own.
    making: Annotated[NDArray[Any], ByName(np.int64, MOVES, "making {}")]  # Sub-steps left.
    resting: Annotated[NDArray[Any], ByName(np.int64, MOVES, "resting from {}")]


class Threat(Record):
    """Something that a host game has placed, and that sheep hear as they do a wolf."""

    x: float
    y: float
    loudness: float  # As a wolf's noise.


class MoveRules(Record):
    """The settings of one wolf move."""

    allowed: bool
    searches: bool
    stamina: float
    tiles: float
    substeps: int
    rest: int  # Sub-steps.
    lasts: float  # Ticks.


class Order(Record):
    """A `Command`, quantised."""

    dx: Tiny
    dy: Tiny
    buttons: int


class Style(Record):
    """A `Hunter`."""

    charge_from: float
    stamina_to_charge: float
    reaction_seconds: float
    shuns_horns: float
    shuns_crowds: float
    flank: float
    appetite: Annotated[NDArray[Any], ByName(np.float64, TRAITS, "appetite for {}")]
    moves: Annotated[NDArray[Any], ByName(np.float64, MOVES)]
    hesitation: Annotated[NDArray[Any], ByName(np.float64, HESITATIONS, "hesitation to {}")]
    stamina_to_spare: float
    stamina_for_moves: float
    bite_from: float
    pauses: float
    aim_error: float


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
    front_x: float  # The way that its prey faces, if that is guarding its front; else 0.
    front_y: float
    fronts: Annotated[NDArray[Any], (np.float64, (SIGHTINGS, 2))]  # The same at each glance.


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
    pack: int
    afield: int  # How many of the pack take part in this call.
    grown: int
    events: int
    events_needed: int
    turns: int  # How many slots act in this tick.
    turns_taken: int
    luck: int  # Drawn in each tick; with a sheep's id, it breaks the ties among what that sheep senses.
    substeps_left: int
    driver: int
    orders: int  # How many wolves have a command.
    senses: int  # A bit for each that some network weighs.
    features: int  # Rows of inputs in use.
    per_tile: float  # What a distance is multiplied by as an input.
    extras_at: int  # What a sheep shows besides its genes lies this far beyond the gene that it is about.
    body_at: int  # These three are places in the profile.
    body_ends: int
    action_modules_at: int
    profile_genes: int
    taste_genes: int
    stage: int  # Of a tick under the simultaneous schedule.
    simultaneous: bool
    posed: bool  # Whether the table of situations is filled.
    recording: bool
    roaming: bool
    plain: bool
    published: bool  # Whether its turns have the paper's settings.
    rough: bool  # Whether any ground blocks the way.
    least: float  # Of x and y. It is 0 on a host's map, where no place may wrap round.


class Cells(Record):
    """The shape of one set of buckets."""

    points: int
    per_side: int
    shift: int  # A bucket is 2**shift tiles wide.


class Feed(Record):
    """A sense going into one block of inputs. Those of a block adjoin."""

    lanes: Annotated[NDArray[Any], (np.float32, 8)]  # −1 for each output that takes it.
    source: Annotated[int, np.uint32]
    target: Annotated[int, np.uint32]
    first: bool  # Of its block.


class Scene(Record):
    """A `Situation`."""

    sightings: Annotated[NDArray[Any], (np.int32, (3, 3))]  # For a sheep, a wolf and grass: exists, dx, dy.
    energy: float
    alarm: float
    able: bool
    preference: float
    cover: float
    crowd: float


class ProbeRow(Record):
    """A `Probe`."""

    scene: int
    habit: int
    weight: float
    sharpness: float


class Portrait(Record):
    """A sheep as callers see it."""

    id: int
    x: float
    y: float
    dx: float
    dy: float
    heading: Tiny
    action: Tiny
    alarm: Single
    energy: float
    age: Medium
    generation: Medium
    scares: Medium
    mother: int
    father: int
    traits: Annotated[NDArray[Any], ByName(np.float32, TRAITS)]
    facing_x: Single
    facing_y: Single
    surprise: Single
    ram: bool
    crouched: bool
    startled: bool
    seen: bool


class Note(Record):
    """What a sheep sensed in its latest turn. Only the inspector reads it."""

    id: int
    tick: int
    partner: int
    previous_value: Single
    x: float  # Where it stood.
    y: float
    sightings: Annotated[NDArray[Any], (np.int32, (3, 3))]


class EventRow(Record):
    """One event. The fields from `id` on describe its sheep."""

    kind: Tiny
    cause: Tiny
    move: Tiny
    tick: int
    x: Single
    y: Single
    other: int
    id: int
    mother: int
    father: int
    age: Medium
    generation: Medium
    traits: Annotated[NDArray[Any], ByName(np.float32, TRAITS)]


class Glimpse(Record):
    """A sheep as a wolf sees it. Every field is float32, so that rows of these are also a matrix."""

    present: Single
    east: Single
    south: Single
    moved_east: Single
    moved_south: Single
    facing_east: Single
    facing_south: Single
    at_bay: Single
    crouched: Single
    alarmed: Single
    huddle: Single
    traits: Annotated[NDArray[Any], ByName(np.float32, TRAITS)]
