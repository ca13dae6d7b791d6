"""Skittish's headless core: sheep that learn in life, evolve across generations and choose their mates."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.base.errors import SkittishError
from sim.model import deep_brains
from sim.model.commands import HUNTERS, Command, Hunter
from sim.model.operations import Threat
from sim.model.terms import NOBODY, PLAYER, TRAITS, Action, Cause, Event, Ground

if TYPE_CHECKING:
    from sim.model.config import Config
    from sim.model.settings import preset
    from sim.study.catch import catch_test
    from sim.world.flock import Flock
    from sim.world.warmup import warm_up
    from sim.world.world import World

__all__ = [
    "HUNTERS",
    "NOBODY",
    "PLAYER",
    "TRAITS",
    "Action",
    "Cause",
    "Command",
    "Config",
    "Event",
    "Flock",
    "Ground",
    "Hunter",
    "SkittishError",
    "Threat",
    "World",
    "catch_test",
    "preset",
    "warm_up",
]

# These load on first use, so that `--help` and the game's window need not wait for numba.
_HOMES = {
    "Config": "model.config",
    "Flock": "world.flock",
    "World": "world.world",
    "catch_test": "study.catch",
    "preset": "model.settings",
    "warm_up": "world.warmup",
}
deep_brains.provide(lambda: import_module("sim.learn.brain"))


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"sim.{_HOMES[name]}"), name)
    return globals()[name]
