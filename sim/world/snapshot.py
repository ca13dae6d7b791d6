"""A world's state as plain arrays, for saving and hashing, and the checked way back.

A snapshot holds nothing that follows from the rest, and no slot numbers, so a file cannot steer compiled code out of
its arrays.
"""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.recfunctions import repack_fields

from sim.base.errors import SkittishError
from sim.engine.rules.start import revive
from sim.engine.state.arrays import NO_ACTION, Array, allocate, grow_victim_marks
from sim.model.config import MAX_ANIMALS, MAX_ENERGY, MAX_SIZE, Config, Profile
from sim.model.genome import layout_of
from sim.world.flock import MAX_GENE

_COUNT = (0, 2**62)
_AGE = (0, 2**31 - 2**20)  # Leaves room to count on.
_RATING = ["rated_id", "rating"]
_LEARNED = (-1e22, 1e22)  # No sum of these times inputs reaches `NO_ACTION`.


def take(state: Any, config: Config) -> dict[str, Array]:
    if state.work.turns:
        raise SkittishError("The world stopped in the middle of a tick, for want of memory.")
    slots = state.queue[: state.work.slots]
    arrays = {name: state.storage[name].reshape(1) for name in ("clock", "player", "watch")}
    arrays |= {name: getattr(state, name)[slots] for name in _per_sheep(config, len(state.victim_marks) > 0)}
    arrays |= {"wolves": state.wolves[: state.work.wolves], "regrows_at": state.regrows_at}
    if config.brain.in_torch:  # torch may round a rating differently in another batch, so it is not worked out again.
        arrays["ratings"] = state.slots[_RATING][slots]
    return {name: repack_fields(array) for name, array in arrays.items()}  # Padding would be junk in the hash.


def digest(arrays: Mapping[str, Array]) -> str:
    """Hash a snapshot. A hunter's memory is left out, so that its commands replayed give the same hash."""
    result = hashlib.sha256()
    for name in sorted(arrays.keys() - {"watch"}):
        result.update(np.ascontiguousarray(arrays[name]).view(np.uint8).data if arrays[name].size else b"")
    return result.hexdigest()[:32]


def restore(arrays: Mapping[str, Array], config: Config) -> Any:
    sheep, wolves = len(arrays["sheep"]), len(arrays["wolves"])
    if sheep > 2 * layout_of(config).most_sheep or wolves > 2 * MAX_ANIMALS:  # The last tick may have doubled them.
        raise SkittishError("it holds too many animals.")
    state: Any = allocate(config, sheep, wolves)
    if "victim_marks" in arrays:
        grow_victim_marks(state)
    targets = {name: getattr(state, name)[:sheep] for name in _per_sheep(config, len(state.victim_marks) > 0)}
    targets |= {name: state.storage[name].reshape(1) for name in ("clock", "player", "watch")}
    targets |= {"wolves": state.wolves[:wolves], "regrows_at": state.regrows_at}
    if config.brain.in_torch:
        targets["ratings"] = state.slots[_RATING][:sheep]
    limits = _limits(config)
    for name, target in targets.items():
        if arrays[name].shape != target.shape or arrays[name].dtype != repack_fields(target.dtype):
            raise SkittishError(f"its {name} has the wrong form.")
        target[...] = arrays[name]
        for column in target.dtype.names or [""]:
            values = target[column] if column else target
            values = values[~np.isnan(values)] if (name, column) == ("watch", "expected") else values
            low, high = limits[name][column] if column in limits[name] else limits[name][""]
            if values.size and not (low <= values.min() and values.max() <= high):
                raise SkittishError(f"its {f'{name} {column}'.strip()} is out of range.")
    body = state.profiles[:, state.body_genes[state.body_genes >= 0]]
    if ((body < 0) | (body > 1)).any():
        raise SkittishError("its body genes are out of range.")
    _check_books(arrays["sheep"], arrays["wolves"], state.clock)
    state.work.wolves = wolves
    revive(state, sheep)
    if config.brain.in_torch:
        targets["ratings"][...] = arrays["ratings"]  # Reviving forgets them.
    return state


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


def _per_sheep(config: Config, marks: bool) -> list[str]:
    names = ["sheep", "profiles", "tastes", "weights", "last_inputs"] + ["module_weights"] * config.brain.in_torch
    return names + ["shown"] * (config.mating.profile != Profile.GENOME) + ["victim_marks"] * marks


def _limits(config: Config) -> dict[str, Mapping[str, tuple[float, float]]]:
    """The range of each column, with "" for the rest."""
    size, genes = config.world.size, {"": (-MAX_GENE, MAX_GENE)}
    animal = {"": _COUNT, "x": (0, size - 1), "y": (0, size - 1), "heading": (0, 3), "energy": (0, MAX_ENERGY)}
    animal |= dict.fromkeys(("dx", "dy"), (-4, 4))
    return {
        "clock": {"": _COUNT, "substep": (0, config.pace.substeps - 1), "dice": (0, 2**64), "cull_due": (0, 1)},
        "player": {"": _COUNT, "x": (0, size), "y": (0, size), "dx": (-1, 1), "dy": (-1, 1), "stamina": (0, 1)},
        "watch": {"": (-2 * MAX_SIZE, 2 * MAX_SIZE), "glances": _COUNT, "prey": (-1, 2**62)},
        "wolves": animal,
        "sheep": animal
        | dict.fromkeys(("mother", "father"), (-1, 2**62))
        | dict.fromkeys(("last_value", "last_estimate"), (NO_ACTION, -NO_ACTION))
        | dict.fromkeys(("age", "generation", "eldest_lamb", "kills_seen", "scares"), _AGE)
        | {"carry": (0, 1), "alarm": (0, 1), "choice": (0, len(layout_of(config).actions) - 1)},
        "profiles": genes,
        "tastes": genes,
        "shown": genes,
        "victim_marks": genes,
        "weights": {"": _LEARNED},
        "module_weights": genes,
        "ratings": {"rated_id": (-1, 2**62), "rating": (-1, 1)},
        "last_inputs": {"": (-MAX_ENERGY, MAX_ENERGY)},
        "regrows_at": {"": _COUNT},
    }
