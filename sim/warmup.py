"""Gets the engine ready ahead of its first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from numba.core import event

from sim.engine.jit import ENTRY_POINTS, HELPERS, signature_of


class _Progress(event.Listener):  # type: ignore[misc]
    def __init__(self, report: Callable[[float], None]) -> None:
        self.report, self.waiting = report, {*HELPERS, *ENTRY_POINTS}
        self.total = len(self.waiting)

    def on_start(self, _compiling: Any) -> None:
        pass

    def on_end(self, compiling: Any) -> None:
        self.waiting.discard(compiling.data["dispatcher"])
        self.report(0.99 * (1 - len(self.waiting) / self.total) ** 2)  # The last few are the largest.


def warm_up(progress: Callable[[float], None] = lambda _: None) -> None:
    """Load the engine from its cache, or compile it. `progress` is called with fractions that rise to 1."""
    import_module("sim.world")
    with event.install_listener("numba:compile", _Progress(progress)):
        for function in ENTRY_POINTS:
            function.compile(signature_of(function.py_func).args)
    progress(1.0)
