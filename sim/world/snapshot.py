"""A world's state as plain arrays, for saving and hashing, and the checked way back.

A snapshot holds nothing that follows from the rest, and no slot numbers, so a file cannot steer compiled code out of
its arrays. Columns go by name. One that is newer than the first release is left out while it is all zeros, and is read
as zeros when it is missing, so a new gene or move changes neither the files nor the hashes of worlds that lack it.

A world file's header has `settings` (by dotted key), `seed`, `seconds` (spent stepping), `afield` (how many commanded
wolves took part in the latest play) and the caller's `extra`. Its arrays are:

- `clock`: the tick and sub-step, the random stream, the next ids, and the counts of steps and deaths.
- `player`, `watch`: a record for each commanded wolf, the player's first, and for what its scripted hunter has seen.
- `styles`: in a pack that evolves, each wolf's way of hunting.
- `wolves`, `sheep`: a record for each. The arrays from `sheep` to `ratings` have a row for each living sheep.
- `stances`: where sheep roam, the exact place, the way it faces, its sex, its posture and its fright.
- `profiles`, `tastes`: the two parts of the genome, the first followed by whatever else is shown, and each padded with
  zeros to a multiple of 8.
- `weights`: the networks as learned so far, by input and output. The last output is the evaluation.
- `last_inputs`: the inputs of the last action, for the next learning step.
- `shown`: what each shows to others, under `decoy` or `blind`.
- `victim_marks`: what each has learned from kills, once a merge that uses them has been on.
- `module_weights`, `ratings`: with a torch brain, its action modules as learned, and its rating of its last suitor.
- `regrows_at`: for each tile, row by row, the tick on which its grass returns, or 0 if it is grown.
- `terrain`, `threats`: each tile's `Ground`, and a host's threats. They are left out if all is open, or there are none.
- `founders`: the genomes that the world began with.

Version 1 has only the player's wolf, and the setting `senses.set` in place of the three that it stands for. A state
hash is the first 128 bits of a SHA-256 of the arrays, less `watch` and `founders`.
"""

import hashlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.recfunctions import repack_fields

from sim.base import migrations
from sim.base.errors import SkittishError
from sim.engine.rules.start import revive
from sim.engine.state import records
from sim.engine.state.arrays import NO_ACTION, Array
from sim.engine.state.storage import allocate, grow_victim_marks
from sim.model.commands import MAX_REACTION_SECONDS, MAX_WEIGHT
from sim.model.config import MAX_ANIMALS, MAX_ENERGY, MAX_GENE, MAX_PACK, MAX_SIZE, Config, Profile
from sim.model.genome import layout_of
from sim.model.terms import NOBODY, Ground

_COUNT = (0, 2**62)
_AGE = (0, 2**31 - 2**20)  # Leaves room to count on.
_RATING = ["rated_id", "rating"]
_LEARNED = (-1e22, 1e22)  # No sum of these times inputs reaches `NO_ACTION`.
_UNIT = (-1.001, 1.001)
# The last column that a file always has, where later ones may be left out.
_ALWAYS_UP_TO = {"player": "exists", "watch": "expected", "styles": "flank", "stances": "watching"}


def take(state: Any, config: Config) -> dict[str, Array]:
    if state.work.turns:
        raise SkittishError("The world stopped in the middle of a tick, for want of memory.")
    slots = state.queue[: state.work.slots]
    arrays = {name: array[slots] for name, array in _per_sheep(state, config).items()} | _others(state)
    if not state.terrain.any():
        del arrays["terrain"]
    if not len(state.threats):
        del arrays["threats"]
    bred = arrays["player"]["generation"] > 0
    arrays["styles"] = arrays["styles"].copy()
    arrays["styles"][~bred] = 0
    if not bred.any():
        del arrays["styles"]
    return {name: _packed(name, array) for name, array in arrays.items()}


def _packed(name: str, array: Array) -> Array:
    """Padding would be junk in the hash."""
    if name not in _ALWAYS_UP_TO:
        return np.asarray(repack_fields(array))
    always = _always(name, array.dtype)
    later = [column for column in (array.dtype.names or ())[len(always) :] if array[column].tobytes().strip(b"\0")]
    return np.asarray(repack_fields(array[[*always, *later]]))


@cache
def _always(name: str, dtype: np.dtype[Any]) -> tuple[str, ...]:
    columns = dtype.names or ()
    return columns[: columns.index(_ALWAYS_UP_TO[name]) + 1] if name in _ALWAYS_UP_TO else columns


def digest(arrays: Mapping[str, Array]) -> str:
    """Hash a snapshot. A hunter's memory is left out, so that its commands replayed give the same hash."""
    result = hashlib.sha256()
    for name in sorted(arrays.keys() - {"watch"}):
        result.update(np.ascontiguousarray(arrays[name]).view(np.uint8).data if arrays[name].size else b"")
    return result.hexdigest()[:32]


def restore(arrays: Mapping[str, Array], config: Config) -> Any:
    sheep, wolves, pack = len(arrays["sheep"]), len(arrays["wolves"]), len(arrays["player"])
    # The last tick may have doubled them.
    if sheep > 2 * layout_of(config).most_sheep or wolves > 2 * MAX_ANIMALS or pack > MAX_PACK:
        raise SkittishError("it holds too many animals.")
    state = allocate(config, sheep, wolves, max(pack, 1))
    state.work.wolves = wolves
    if "victim_marks" in arrays:
        grow_victim_marks(state)
    state.threats = np.zeros(len(arrays.get("threats", ())), records.Threat.dtype)
    targets = {name: array[:sheep] for name, array in _per_sheep(state, config).items()} | _others(state)
    limits, stored = _limits(config), arrays.keys() - {"founders"}
    migrations.refuse_unknown("it", stored, limits)
    if unused := stored - targets.keys():
        raise SkittishError(f"its settings have no use for its {min(unused)}.")
    for name, target in targets.items():
        if name in arrays or name not in ("terrain", "styles", "threats"):
            _fill(name, target, arrays[name], limits[name])
    body = state.profiles[:, state.work.body_at : state.work.body_ends]
    if ((body < 0) | (body > 1)).any():
        raise SkittishError("its body genes are out of range.")
    if (state.terrain >= Ground.ROCK).all():
        raise SkittishError("it has no ground to stand on.")
    _check_books(arrays["sheep"], arrays["wolves"], state.clock)
    _find_mothers(state, arrays["sheep"])
    revive(state, sheep)
    if config.brain.in_torch:
        targets["ratings"][...] = arrays["ratings"]  # Reviving forgets them.
    return state


def _fill(name: str, target: Array, stored: Array, limits: Mapping[str, tuple[float, float]]) -> None:
    known, columns = target.dtype.names or (), stored.dtype.names or ()
    if known:
        migrations.refuse_unknown(f"its {name}", columns, known)
    if bool(known) != bool(columns) or not set(_always(name, target.dtype)) <= set(columns):
        raise SkittishError(f"its {name} has the wrong form.")
    for column in columns or [""]:
        into, values = (target[column], stored[column]) if column else (target, stored)
        if (values.shape, values.dtype) != (into.shape, into.dtype):
            raise SkittishError(f"its {name} has the wrong form.")
        into[...] = values
        values = values[~np.isnan(values)] if (name, column) == ("watch", "expected") else values
        low, high = limits[column] if column in limits else limits[""]
        if values.size and not (low <= values.min() and values.max() <= high):
            raise SkittishError(f"its {f'{name} {column}'.strip()} is out of range.")


def _check_books(sheep: Array, wolves: Array, clock: Any) -> None:
    for name, ids, next_id in (
        ("sheep", sheep["id"], clock.next_sheep_id),
        ("wolves", wolves["id"], clock.next_wolf_id),
    ):
        if len(np.unique(ids)) < len(ids) or (ids >= next_id).any():
            raise SkittishError(f"the ids of its {name} clash.")
    if clock.next_sheep_id - clock.deaths.sum() != len(sheep):
        raise SkittishError("its births and deaths do not add up to its flock.")
    if (np.maximum(sheep["age"], sheep["eldest_lamb"]) > clock.oldest).any():
        raise SkittishError("a sheep is older than its oldest ever.")


def _find_mothers(state: Any, sheep: Array) -> None:
    by_id = sheep["id"].argsort()
    slots = by_id[np.searchsorted(sheep["id"], sheep["mother"], sorter=by_id).clip(max=len(sheep) - 1)]
    state.slots["mothers_slot"][: len(sheep)] = np.where(sheep["id"][slots] == sheep["mother"], slots, NOBODY)


def _per_sheep(state: Any, config: Config) -> dict[str, Array]:
    """The world's own arrays that have a row for each slot."""
    names = ["sheep", "profiles", "tastes", "weights", "last_inputs"] + ["module_weights"] * config.brain.in_torch
    names += ["shown"] * (config.mating.profile != Profile.GENOME) + ["victim_marks"] * (len(state.victim_marks) > 0)
    arrays = {name: getattr(state, name) for name in names + ["stances"] * config.sheep.roam}
    # torch may round a rating differently in another batch, so it is not worked out again.
    return arrays | ({"ratings": state.slots[_RATING]} if config.brain.in_torch else {})


def _others(state: Any) -> dict[str, Array]:
    pack = state.work.pack
    return {
        "clock": state.storage["clock"].reshape(1),
        "player": state.pack[:pack].view(records.PackWolf.columns),
        "watch": state.watches[:pack],
        "styles": state.styles[:pack].view(records.Style.columns),
        "wolves": state.wolves[: state.work.wolves],
        "regrows_at": state.regrows_at,
        "terrain": state.terrain,
        "threats": state.threats,
    }


def _limits(config: Config) -> dict[str, Mapping[str, tuple[float, float]]]:
    """The range of each column, with "" for the rest."""
    size, genes = config.world.size, {"": (-MAX_GENE, MAX_GENE)}
    animal = {"": _COUNT, "x": (0, size - 1), "y": (0, size - 1), "heading": (0, 3), "energy": (0, MAX_ENERGY)}
    animal |= dict.fromkeys(("dx", "dy"), (-4, 4))
    return {
        "clock": {"": _COUNT, "substep": (0, config.pace.substeps - 1), "dice": (0, 2**64), "cull_due": (0, 1)},
        "player": {"": _COUNT, "x": (0, size), "y": (0, size), "dx": _UNIT, "dy": _UNIT, "stamina": (0, 1)},
        "watch": {"": (-2 * MAX_SIZE, 2 * MAX_SIZE), "glances": _COUNT, "prey": (-1, 2**62)},
        "styles": {"": (-MAX_WEIGHT, MAX_WEIGHT), "reaction_seconds": (0, MAX_REACTION_SECONDS)},
        "wolves": animal,
        "sheep": animal
        | dict.fromkeys(("mother", "father"), (-1, 2**62))
        | dict.fromkeys(("last_value", "last_estimate"), (NO_ACTION, -NO_ACTION))
        | dict.fromkeys(("age", "generation", "eldest_lamb", "kills_seen", "scares"), _AGE)
        | {"carry": (0, 1), "alarm": (0, 1), "choice": (0, len(layout_of(config).actions) - 1)},
        "stances": {"": _COUNT, "facing_x": _UNIT, "facing_y": _UNIT, "dx": (-5, 5), "dy": (-5, 5)}
        | dict.fromkeys(("x", "y", "threat_x", "threat_y"), (0, size)),
        "profiles": genes,
        "tastes": genes,
        "shown": genes,
        "victim_marks": genes,
        "weights": {"": _LEARNED},
        "module_weights": genes,
        "ratings": {"rated_id": (-1, 2**62), "rating": (-1, 1)},
        "last_inputs": {"": (-MAX_ENERGY, MAX_ENERGY)},
        "regrows_at": {"": _COUNT},
        "terrain": {"": (0, max(Ground))},
        "threats": {"": (0, size), "loudness": (0, MAX_SIZE)},
    }
