"""Compiles whatever the cache lacks, with progress, in this process or on several cores."""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pkgutil import resolve_name
from typing import Any

from sim.base import standalone, stopping
from sim.base.cores import usable_cores
from sim.engine.backend import cache, jit
from sim.engine.backend.calls import Helper
from sim.engine.backend.fingerprints import own_fingerprint, reachable, whole_fingerprint
from sim.engine.backend.linking import bitcode_of

Progress = Callable[[float], None]
REPORT_SECONDS = 0.1
MOST_PROCESSES = 4
LINKING = 0.5  # An entry point takes this share of the time that its helpers took.


def load_all(progress: Progress, *, apart: bool) -> None:
    """Ctrl-C is heard between functions. Within LLVM's callbacks it would be lost, or crash the process."""
    waiting = [entry for entry in jit.ENTRY_POINTS if not entry.signatures]
    costs = _missing(waiting)
    done: set[Any] = set()

    def report() -> None:
        progress(0.99 * sum(costs.get(function, 0) for function in done.copy()) / sum(costs.values(), 1))

    if apart and costs and cache.folder() and not standalone.RUNNING:  # It has no Python to start.
        _compile_apart(list(costs), done, report)
    with stopping.Hold() as hold:
        for function in [*(function for function in costs if function not in done), *waiting]:
            _compile(function)
            done.add(function)
            hold.deliver()
            report()


def _missing(entries: list[Any]) -> dict[Any, float]:
    """What is not cached, with its rough cost. The largest entry point comes first, and each follows its helpers."""
    costs: dict[Any, float] = {}
    for entry in sorted(entries, key=lambda entry: -len(reachable(entry))):
        if cache.read(entry.name, whole_fingerprint(entry)) is None:
            sizes = {helper: len(helper.py_func.__code__.co_code) for helper in reachable(entry)}
            costs |= {one: size for one, size in sizes.items() if cache.read(one.name, own_fingerprint(one)) is None}
            costs[entry] = LINKING * sum(sizes.values())
    return costs


def _compile(function: Any) -> None:
    if isinstance(function, Helper):
        bitcode_of(function)
    else:
        function.compile()


def _compile_apart(functions: list[Any], done: set[Any], report: Callable[[], None]) -> None:
    """Each process takes the next function when it is free. What a failed one leaves is not in `done`."""
    count = min(usable_cores(), MOST_PROCESSES, len(functions))
    command, environment = [sys.executable, "-P", "-m", __name__], {"PYTHONPATH": os.pathsep.join(sys.path)}
    with ExitStack() as stack:
        threads, queue, feeders = stack.enter_context(ThreadPoolExecutor(count)), iter(functions), []
        for _ in range(count):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
            process = subprocess.Popen(command, env=os.environ | environment, **pipes)  # type: ignore[call-overload]
            stack.callback(process.kill)
            feeders.append(threads.submit(_feed, process, queue, done))
        while wait(feeders, REPORT_SECONDS).not_done:
            report()


def _feed(process: Any, queue: Iterator[Any], done: set[Any]) -> None:
    with suppress(OSError), process:
        for function in queue:
            process.stdin.write(f"{function.name}\n".encode())
            if not process.stdout.readline():
                break
            done.add(function)
        process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on.
    gc.disable()
    for name in sys.stdin:
        _compile(resolve_name(name.strip()))
        print(flush=True)


if __name__ == "__main__":
    _serve()
