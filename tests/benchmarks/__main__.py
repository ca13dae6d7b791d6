"""Prints the tables of docs/performance.md: `python -m tests.benchmarks [SECTION ...]`. It needs the `bench` extra."""

import argparse
import os
import platform
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from llvmlite.binding import get_host_cpu_name

import sim
from tests.benchmarks.bench import Bench
from tests.benchmarks.sections import ONLY_BY_NAME, SECTIONS, print_section


def machine():
    return (
        f"Measured on {os.cpu_count()} cores ({platform.machine()}, {get_host_cpu_name()}) with "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, under {platform.system()}, "
        f"Python {platform.python_version()} and numba {version('numba')}."
    )


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS | ONLY_BY_NAME))
    parser.add_argument("--cpu", action="store_true", help="give seconds of processor time, for a busy machine")
    parser.add_argument("--quick", action="store_true", help="only check that the benchmarks run")
    options = parser.parse_args()
    if unknown := set(options.sections) - {*SECTIONS, *ONLY_BY_NAME}:
        parser.error(f"there is no section {unknown.pop()!r}")

    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ |= {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    sim.warm_up()
    print(machine() + " Times are processor time, but for `mesa`, `scale` and `cores`." * options.cpu, flush=True)
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.quick, options.cpu)
        for name in options.sections or SECTIONS:
            bench.isolated(print_section, name, bench)


if __name__ == "__main__":
    main()
