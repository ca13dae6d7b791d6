"""How a setting is declared."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

MAX_ENERGY = 1_000_000
MAX_LISTED = 200


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True)


Names = tuple[str, ...]


def number(default: float, low: float, high: float, meaning: str) -> Any:
    return Field(default, ge=low, le=high, description=meaning)


def energy(default: float, meaning: str) -> Any:
    return number(default, 0, MAX_ENERGY, meaning)


def option(default: object, meaning: str) -> Any:
    return Field(default, description=meaning)


def names(default: Names, meaning: str, allowed: str) -> Any:
    """A list. `allowed` says in words what it may hold."""
    return Field(default, description=meaning, title=allowed, max_length=MAX_LISTED)
