"""`skittish experiment paper` on one core and on two, and the runner's memory as trials grow.

    python -m tests.benchmarks.experiments [paper] [memory]

Needs Linux, to hold a process to its cores and to read its peak memory.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sim

SHORT_TRIALS = 'max_ticks = 50\n[vary]\nmating.merge = ["random", "other-genome"]\n'


def measured(words, cores):
    """Return a Python command's seconds and peak megabytes."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, words)],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{words} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def paper():
    seconds = []
    for cores in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            seconds.append(measured(["-m", "sim", "experiment", "paper", "--out", folder], cores)[0])
        print(f"paper on {cores} of the cores, report included: {seconds[-1]:.1f} s")
    print(f"Two cores against one: {seconds[0] / seconds[1]:.2f}×")


def memory():
    for trials in (100, 1000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            plan = Path(folder, "plan.toml")
            plan.write_text(SHORT_TRIALS)
            run = measured(["-m", "sim", "experiment", plan, "--out", folder, "--trials", trials // 2], 2)
            report = measured(["-m", "sim", "report", folder], 2)
        print(f"{trials:,} trials of 50 ticks: {run[0]:.1f} s, {run[1]:.0f} MB. The report alone: {report[0]:.1f} s")


if __name__ == "__main__":
    sim.warm_up()
    for name in sys.argv[1:] or ["paper", "memory"]:
        {"paper": paper, "memory": memory}[name]()
