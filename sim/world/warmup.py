"""Gets the engine ready ahead of its first use."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from sim.base import stopping
from sim.engine.backend.jit import ENTRY_POINTS, HELPERS, signature_of
from sim.engine.backend.listening import listening

Progress = Callable[[float], None]
REPORT_SECONDS = 0.1
ENGINE = ("start", "tick", "portraits", "view")  # They import all that playing needs.
HOSTING = "sim.engine.rules.hosting"


class _NotCachedError(Exception):
    pass


def warm_up(progress: Progress = lambda _: None, *, apart: bool = False, host: bool = False) -> None:
    """Load the engine from its cache, or compile it. `progress` is called with fractions that rise to 1.

    A process never gets back the 200 MB that compiling takes. `apart` leaves it to another, if there can be a cache.
    `host` adds what `kill`, `damage`, `spawn` and `place_wolf` need, which otherwise compile when first called.
    """
    for module in ENGINE:
        import_module(f"sim.engine.rules.{module}")
    if host:
        import_module(HOSTING)
    if apart and all(function.stats.cache_path for function in ENTRY_POINTS):
        try:
            _load(progress, may_compile=False)
        except _NotCachedError:
            _fill_cache_apart(progress)
    _load(progress, may_compile=True)
    progress(1.0)


def _load(progress: Progress, *, may_compile: bool) -> None:
    """Ctrl-C is heard between functions. Within LLVM's callbacks it would be lost, or crash the process."""
    waiting = {*HELPERS, *ENTRY_POINTS}
    total = len(waiting)

    def before() -> None:
        if not may_compile:
            raise _NotCachedError

    def after(function: Any) -> None:
        if may_compile:
            waiting.discard(function)
            hold.deliver()
            progress(0.99 * (1 - len(waiting) / total) ** 1.4)  # The last few are the largest.

    with stopping.Hold() as hold, listening(before, after):
        for function in ENTRY_POINTS:
            function.compile(signature_of(function.py_func).args)


def _fill_cache_apart(progress: Progress) -> None:
    """Whatever the other process fails to cache is compiled in this one afterwards."""
    modules = dict.fromkeys(function.py_func.__module__ for function in ENTRY_POINTS)
    command = [sys.executable, "-P", "-m", __name__, *modules]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as compiler:
        try:
            for line in compiler.stdout or ():
                progress(float(line))
        finally:
            compiler.kill()


def _compile_for_parent(modules: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    fractions = [0.0]

    def report() -> None:
        """At a steady rate, so that either process soon notices when the other has had enough."""
        with suppress(OSError):
            while True:
                os.write(1, f"{fractions[-1]}\n".encode())
                time.sleep(REPORT_SECONDS)
        os._exit(1)

    threading.Thread(target=report, daemon=True).start()
    for module in modules:
        import_module(module)
    _load(fractions.append, may_compile=True)


if __name__ == "__main__":
    _compile_for_parent(sys.argv[1:])
