"""Times jobs, and prints their costs as Markdown.

Most rows time a small and a large input, in a process of their own. "Work ×" and "Time ×" are the large over the small,
and are equal when cost is linear. A job of under half a second is run up to three times, and its best time counts.
"Peak MB" is the whole process's resident memory, sampled every 10 ms.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from multiprocessing import get_context
from operator import sub
from pathlib import Path
from tempfile import mkdtemp
from threading import Event, Thread
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import psutil

from tests.processes import ROOT

SAMPLE_SECONDS = 0.01
REPEAT_SECONDS = 0.5  # A shorter job is repeated, since the first use of fresh memory can take most of its time.
MOST_REPEATS = 3
SKITTISH = ("-c", "from game.cli import main; main()")  # What the installed command runs.


class Case(NamedTuple):
    """A row of a table. `job(meter, size)` sets up, does its work under the meter, and returns how much it did."""

    name: str
    job: Callable
    sizes: tuple[int, int, int]  # For a quick run, then small and large.
    size_unit: str
    work_unit: str


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    busy_cores: float
    work: float


@dataclass(frozen=True)
class Bench:
    """A quick bench takes the least sizes, in one process. It shows that the jobs work, and measures nothing."""

    folder: Path
    quick: bool = False
    cpu: bool = False

    def new_folder(self):
        return Path(mkdtemp(dir=self.folder))

    def new_home(self):
        """Variables that keep a command away from the player's own files, on any system."""
        return dict.fromkeys(("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(self.new_folder()))

    def isolated(self, function, *arguments):
        """Call it in a process of its own, so that nothing before it counts toward its memory."""
        if self.quick:
            return function(*arguments)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(function, *arguments).result()

    def table(self, cases):
        header("", "Size", "Seconds", "Peak MB", "Work ×", "Time ×", "A second, when large")
        for case in cases:
            sizes = case.sizes[:1] if self.quick else case.sizes[1:]
            small, *_, large = self.isolated(self._costs, case) * 2
            row(
                case.name,
                f"{' → '.join(f'{size:,}' for size in sizes)} {case.size_unit}",
                f"{figure(small.seconds)} → {figure(large.seconds)}",
                f"{small.megabytes:,.0f} → {large.megabytes:,.0f}",
                figure(large.work / small.work),
                figure(large.seconds / small.seconds),
                f"{figure(large.work / large.seconds)} {case.work_unit}",
            )

    def cost(self, job, *arguments):
        costs, repeats = [], 1 if self.quick else MOST_REPEATS
        while len(costs) < repeats and sum(cost.seconds for cost in costs) < REPEAT_SECONDS:
            meter = Meter(self)
            work = job(meter, *arguments)
            costs.append(Cost(meter.seconds, meter.megabytes, meter.busy_cores, work))
        return min(costs, key=lambda cost: cost.seconds)

    def _costs(self, case):
        least, *sizes = case.sizes
        if self.quick:
            return [self.cost(case.job, least)]
        with suppress(NothingToWarmError):
            case.job(Meter(self, warming=True), least)  # Imports and compiling are paid for here.
        return [self.cost(case.job, size) for size in sizes]


class NothingToWarmError(Exception):
    """A command starts afresh each time."""


def clocks():
    """Seconds by the clock, and of processor time in this process and its finished children."""
    times = os.times()
    return time.perf_counter(), time.process_time() + times.children_user + times.children_system


class Meter:
    def __init__(self, bench, warming=False):
        self.bench, self._warming = bench, warming
        self.seconds = self.megabytes = self.busy_cores = None

    @contextmanager
    def timing(self, pid=None):
        with peak_memory(pid) as peak:
            started = clocks()
            yield
            wall, cpu = map(sub, clocks(), started)
        self.seconds, self.megabytes, self.busy_cores = cpu if self.bench.cpu else wall, peak.megabytes, cpu / wall

    def command(self, *words, cores=None, **variables):
        """Time `skittish WORDS`, start-up included."""
        words = [str(word) for word in words]
        if self._warming:
            raise NothingToWarmError
        if self.bench.quick:
            self._command_here(words, variables)
            return
        command, environment = [sys.executable, *SKITTISH, *words], os.environ | variables
        with (
            psutil.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) as process,
            self.timing(process.pid),
        ):
            if cores and hasattr(process, "cpu_affinity"):  # macOS has none.
                process.cpu_affinity(process.cpu_affinity()[:cores])
            if process.wait():
                raise RuntimeError(f"skittish {' '.join(words)} failed.")

    def _command_here(self, words, variables):
        from game.cli import app

        with self.timing(), redirect_stdout(None), patch.dict(os.environ, variables):
            app(words, exit_on_error=False, result_action="return_value")


@contextmanager
def peak_memory(pid=None):
    """Sample a process's resident memory. The greatest is in `megabytes` of what this yields."""
    process, done, peak = psutil.Process(pid), Event(), SimpleNamespace(megabytes=0)

    def sample():
        with suppress(psutil.NoSuchProcess):
            peak.megabytes = max(peak.megabytes, process.memory_info().rss / 1e6)

    def keep_sampling():
        while not done.wait(SAMPLE_SECONDS):
            sample()

    sampler = Thread(target=keep_sampling)
    sampler.start()
    try:
        yield peak
    finally:
        done.set()
        sampler.join()
        sample()


def figure(value):
    """Two significant digits, or three where the first is 1."""
    value = float(f"{value:.{3 if f'{value:e}'.startswith('1') else 2}g}")
    return f"{value:,.7f}".rstrip("0").rstrip(".")


def header(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
