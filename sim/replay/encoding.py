"""The tables of a replay file, and how moves, checkpoints and history become the bytes in them.

A replay is an SQLite database with `application_id` 0x536B6974 and its version in `user_version`. Each of these is
compressed with zlib:

- `parts.moves`: JSON with `moves`, the operations since the part before, and `hash`, the state hash after them.
- `parts.checkpoint`: null, or a world file of that moment with one more array, `lives`, the ancestry. The first part
  always has one, and so does the last unless the recording was cut short.
- `story.history`: one container. Its header has `title`, `parts`, `began` (a sub-step), `columns` and `kill_columns`,
  which name the columns of the arrays `rows`, the history, and `kills`, the player's victims.

An operation is `[kind, sub-steps, detail]`, with this detail for each kind:

- `play`: `[dx, dy, run, bite]` with dx and dy from −127 to 127, then the names of any wolf moves; a list of those for
  several wolves; a hunter's name or its fields; "away"; or null, for standing still.
- `glance`: a hunter that was asked for a command, which changes what it remembers.
- `cull`: the number killed. `set`: the settings that changed.
- `kill`, `damage`, `spawn`, `place_threats`, `place_wolf`: the arguments of that method, by name.

Only the operations depend on the rules, so a release with other rules still draws the charts and shows every
checkpoint. Verifying replays the operations and compares every hash and checkpoint, but does not recompute the history.
"""

import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from inspect import signature
from typing import Any

from sim.base import container, migrations, store
from sim.base.container import Contents
from sim.base.database import Format
from sim.base.errors import SkittishError, whole_number
from sim.model.commands import CULL, HUNTERS, Command, Hunter, hunter_name
from sim.model.config import MAX_SEED
from sim.model.operations import AWAY, HOST_KINDS, Actor, Operation
from sim.model.terms import FULL_TILT, MOVES
from sim.world import world

FORMAT_VERSION = 1
HISTORY_VERSION = 2
FORMAT = Format(
    "replay",
    FORMAT_VERSION,
    (
        "CREATE TABLE parts (number INTEGER PRIMARY KEY, moves BLOB NOT NULL, checkpoint BLOB)",
        "CREATE TABLE story (history BLOB NOT NULL)",
    ),
)
MAX_PART_BYTES = 2 * 2**30
USUAL_PART_BYTES = 32 * 2**20
_ARGUMENTS = {kind: signature(getattr(world.World, kind)).parameters for kind in HOST_KINDS}


def pack(kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> bytes:
    file = io.BytesIO()
    container.pack(file, kind, version, header, arrays)
    return zlib.compress(file.getbuffer(), 1)


def unpack(blob: bytes, path: store.FilePath, kind: str, version: int) -> Contents:
    return container.unpack(io.BytesIO(inflate(blob)), path, kind, version)


@migrations.step("history", 1)
def _name_the_kill_columns(contents: Contents) -> Contents:
    story, tables = contents
    return story | {"kill_columns": ["tick", "wool", "legs", "ears", "wariness"]}, tables


def pack_checkpoint(header: Mapping[str, Any], arrays: Mapping[str, Any]) -> bytes:
    """A checkpoint is a saved world, with that format's own version."""
    return pack("world", world.FORMAT_VERSION, header, arrays)


def unpack_checkpoint(blob: bytes, path: store.FilePath) -> Contents:
    return unpack(blob, path, "world", world.FORMAT_VERSION)


def inflate(blob: bytes) -> bytes:
    """An unusually large part is measured, a piece at a time, before it is kept."""
    stream = zlib.decompressobj()
    try:
        first = stream.decompress(blob, USUAL_PART_BYTES)
        size = len(first)
        while not stream.eof and (more := len(stream.decompress(stream.unconsumed_tail, USUAL_PART_BYTES))):
            if (size := size + more) > MAX_PART_BYTES:
                raise SkittishError(f"a part unpacks to more than the limit of {MAX_PART_BYTES // 2**30} GiB.")
    except zlib.error:
        raise SkittishError("a part fails its checksum.") from None
    if not stream.eof:
        raise SkittishError("a part is cut short.")
    return first if len(first) == size else zlib.decompress(blob, bufsize=size)


def pack_moves(moves: list[Operation], state_hash: str) -> bytes:
    rows = [[kind, steps, _plain(detail) if kind in ("play", "glance") else detail] for kind, steps, detail in moves]
    return zlib.compress(
        json.dumps({"moves": rows, "hash": state_hash}, separators=(",", ":"), default=container.plain).encode()
    )


def unpack_moves(blob: bytes) -> tuple[list[Operation], str]:
    part = json.loads(inflate(blob))
    migrations.refuse_unknown("a part", part, ("moves", "hash"))
    return [_move(*row) for row in part["moves"]], str(part["hash"])


def _plain(actor: Actor) -> Any:
    if isinstance(actor, Command):
        return [*actor.quantised()[:2], int(actor.gait == "run"), int(actor.bite), *actor.moves]
    if isinstance(actor, tuple):
        return [_plain(command) for command in actor]
    if isinstance(actor, Hunter):
        return asdict(actor)
    return AWAY.value if actor is AWAY else actor


def _actor(plain: Any) -> Actor:
    if isinstance(plain, list):
        return tuple(_command(*row) for row in plain) if isinstance(plain[0], list) else _command(*plain)
    if isinstance(plain, dict):
        return Hunter.stored(plain)
    if isinstance(plain, str):
        migrations.refuse_unknown("a move", [plain], [*HUNTERS, CULL, AWAY.value])
    return None if plain is None else AWAY if plain == AWAY.value else hunter_name(plain)


@lru_cache(2**14)  # A long recording repeats a few thousand commands.
def _command(dx: int, dy: int, run: int, bite: int, *moves: str) -> Command:
    migrations.refuse_unknown("a command", moves, MOVES)
    return Command(dx / FULL_TILT, dy / FULL_TILT, "run" if run else "stalk", bite == 1, moves)


def _move(kind: str, substeps: Any, detail: Any, *more: Any) -> Operation:
    if more:
        raise migrations.newer("a move has unknown fields")
    match kind:
        case "play":
            return Operation("play", whole_number("a move's length", substeps, 0, MAX_SEED), _actor(detail))
        case "glance":
            return Operation("glance", 0, _actor(detail))
        case "cull":
            return Operation("cull", 0, detail)
        case "set":
            return Operation("set", 0, dict(detail))
    for known in HOST_KINDS:
        if kind == known:
            migrations.refuse_unknown(f"a {kind}", dict(detail), _ARGUMENTS[known])
            return Operation(known, 0, dict(detail))
    raise migrations.newer(f"it holds the unknown move {kind!r}")
