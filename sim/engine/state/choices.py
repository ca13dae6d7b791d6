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


# The paper's values of the settings that a sheep's turn reads. Its loop is also compiled with these as constants.
_IN_A_TURN = {
    "world": ("size",),
    "sheep": ("max_energy", "stride", "living_cost", "move_cost", "failed_eating_cost", "lifespan", "lifespan_shape"),
    "senses": ("wolves",),
    "learning": ("rate", "discount", "exploration"),
    "mating": ("merge", "partner", "shows", "squash", "min_energy", "min_age", "failed_cost"),
}
_DEFAULTS = rules_of(Config())
PUBLISHED = {
    section: {name: _DEFAULTS[section][name].item() for name in names} for section, names in _IN_A_TURN.items()
}


def as_published(rules: NDArray[Any]) -> bool:
    """To the last bit, since −0 is not 0 to a hash."""
    return all(
        repr(rules[section][name].item()) == repr(value)
        for section, values in PUBLISHED.items()
        for name, value in values.items()
    )
