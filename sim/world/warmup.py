"""Gets the engine ready ahead of its first use."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from sim import engine
from sim.base.errors import SkittishError
from sim.engine.backend import cache, compiling, jit

ENGINE = ("tick", "start", "portraits", "view")  # They import all that playing needs.
HOSTING = "sim.engine.rules.hosting"


def warm_up(progress: Callable[[float], None] = lambda _: None, *, apart: bool = False, host: bool = False) -> None:
    """Load the engine from its cache, or compile it. `progress` is called with fractions that rise to 1.

    `apart` compiles in other Python processes, if there can be a cache. That uses up to four cores, and leaves this
    process without the 200 MB that compiling takes and never gives back.
    `host` adds what `kill`, `damage`, `spawn` and `place_wolf` need, which otherwise compile when first called.
    """
    for module in ENGINE:
        import_module(f"sim.engine.rules.{module}")
    if host:
        import_module(HOSTING)
    compiling.load_all(progress, apart=apart)
    progress(1.0)


def whole_engine(progress: Callable[[float], None]) -> list[Path]:
    """Compile every entry point that there is, and return the cache's file for each."""
    for module in pkgutil.walk_packages(engine.__path__, f"{engine.__name__}."):
        import_module(module.name)
    compiling.load_all(progress, apart=True)
    if not (folder := cache.folder()):
        raise SkittishError("There is no folder that the compiled engine can be written in.")
    return [folder / entry.name for entry in jit.ENTRY_POINTS]
