"""The settings as one nested record, so that compiled code reads `rules.grass.energy` as Python does."""

from enum import IntEnum, StrEnum
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from sim.model import config
from sim.model.config import Config

Choices = TypeVar("Choices", bound=StrEnum)


def _numbered(choices: type[Choices]) -> type[Choices]:
    return cast(type[Choices], IntEnum(choices.__name__, [choice.name for choice in choices], start=0))


Bearing = _numbered(config.Bearing)
Crossover = _numbered(config.Crossover)
Hearing = _numbered(config.Hearing)
Inheritance = _numbered(config.Inheritance)
Merge = _numbered(config.Merge)
Moves = _numbered(config.Moves)
Partner = _numbered(config.Partner)
Profile = _numbered(config.Profile)
Shows = _numbered(config.Shows)
Squash = _numbered(config.Squash)


def _stored(value: Any) -> Any:
    if isinstance(value, StrEnum):
        return list(type(value)).index(value)
    return 0 if isinstance(value, str | tuple) else value  # Names reach compiled code as the tables of `wiring.py`.


RULES = np.dtype(
    [(section, [(name, type(_stored(value))) for name, value in values]) for section, values in Config()], align=True
)


def rules_of(settings: Config) -> NDArray[Any]:
    return np.array(tuple(tuple(_stored(value) for _, value in values) for _, values in settings), RULES)
