"""Gets the engine ready ahead of its first use."""

from collections.abc import Callable
from importlib import import_module

from sim.engine.backend import compiling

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
