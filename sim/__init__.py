"""Skittish's headless core: sheep that learn in life, evolve across generations and choose their mates."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.commands import HUNTERS, Command, Hunter
from sim.engine.numba_alone import import_numba
from sim.errors import SkittishError
from sim.terms import NOBODY, PLAYER, TRAITS, Action, Cause, Event

if TYPE_CHECKING:
    from sim.catch import catch_test
    from sim.config import Config
    from sim.flock import Flock
    from sim.settings import preset
    from sim.warmup import warm_up
    from sim.world import World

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
    "Hunter",
    "SkittishError",
    "World",
    "catch_test",
    "preset",
    "warm_up",
]

# These load on first use, so that `--help` and the game's window need not wait for numba.
_HOMES = {
    "Config": "config",
    "Flock": "flock",
    "World": "world",
    "catch_test": "catch",
    "preset": "settings",
    "warm_up": "warmup",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    if name in ("World", "catch_test", "warm_up"):
        import_numba()
    globals()[name] = getattr(import_module(f"sim.{_HOMES[name]}"), name)
    return globals()[name]
