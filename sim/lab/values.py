"""Reads the single values and small tables of a plan, as people write them."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from sim.base import typed
from sim.base.errors import SkittishError, finite_number, spelled, typo_hint, whole_number
from sim.model import settings

MAX_NAME_LENGTH = 200
NONE = "none"
WORLD_KEYS = ("preset", "hunter", "founders")
TOP_KEYS = (
    *("name", "trials", "max_ticks", "seed", "paired", "method", "python", "findings"),
    *("outcomes", "claims", "records", "record_every", "track", "vary", "sample", "conditions", "groups"),
)
MISPLACED = " It goes at the top of the plan, above the first [table]."


def without_numpy(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: without_numpy(item) for key, item in value.items()}
    return [without_numpy(item) for item in value] if isinstance(value, list | tuple) else value


def keyed(what: str, value: Any, allowed: Sequence[str]) -> dict[str, Any]:
    found = {}
    for written, item in table(what, value).items():
        key = spelled(str(written)).replace("-", "_")
        if key not in allowed:
            is_setting = any(setting.startswith(f"{key}.") or setting == key for setting in settings.SETTINGS)
            hint = " Settings go under `set`." if is_setting else typo_hint(key, allowed)
            hint = MISPLACED if key in TOP_KEYS else hint
            raise SkittishError(f"Unknown key {written!r} in {what}.{hint} Allowed: {', '.join(allowed)}.")
        if key in found:
            raise SkittishError(f"{key} is given twice in {what}.")
        found[key] = item
    return found


def table(what: str, value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise SkittishError(f"{what} must be a table; got {value!r}.")
    return value


def settings_under(what: str, value: Any) -> dict[str, Any]:
    found = settings.flatten(table(what, value))
    for key in found:
        if key.partition(".")[0] in TOP_KEYS:
            raise SkittishError(f"{key} is not a setting.{MISPLACED}")
    return found


def whole(what: str, value: Any, low: int, high: int) -> int:
    return whole_number(what, typed.unquoted(value, what), low, high)


def number(what: str, value: Any) -> float:
    return finite_number(what, typed.number(value))


def switch(what: str, value: Any) -> bool:
    try:
        return TypeAdapter(bool).validate_python(value)  # As a setting takes it.
    except ValidationError:
        raise SkittishError(f"{what} must be true or false; got {value!r}.") from None


def listed(value: Any) -> Sequence[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    return value if isinstance(value, list | tuple | range) else [value]


def name(value: Any) -> str:
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))  # Seeds follow from names.
    has_controls = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
    if not isinstance(value, str | int | float) or not 0 < len(text) <= MAX_NAME_LENGTH or has_controls:
        raise SkittishError(f"A name must be 1 to {MAX_NAME_LENGTH} printable characters; got {text[:40]!r}.")
    return text


def in_a_cell(setting: Any) -> Any:
    """A setting as one value: a list becomes `wool+legs`."""
    return "+".join(map(str, setting)) or NONE if isinstance(setting, list | tuple) else setting


def published(value: Any) -> tuple[float, float] | None:
    match value:
        case None:
            return None
        case [int() | float() as mean, int() | float() as error] if 0 < mean < math.inf and 0 <= error < math.inf:
            return float(mean), float(error)
    raise SkittishError(f"published must be [mean, standard error]; got {value!r}.")
