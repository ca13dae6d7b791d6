"""A long `skittish run`, without records and with all of them: `python -m tests.soak [TICKS]`, a million by default.

It fails on an error, on an early end, and on memory that keeps growing.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from sim.lab.recorder import RECORDS
from tests.processes import ROOT

ALLOWED_GROWTH = 1.02  # Of the most memory in the last quarter of the run, over the most in the second.


def soak(ticks, *words):
    """Return the run's summary, and its greatest memory in MB in each quarter of its time."""
    command = [sys.executable, "-m", "sim", "run", "--seed=1", "--hunter=chaser", "--json", f"--ticks={ticks}", *words]
    readings = []
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                readings.append(process.memory_info().rss / 10**6)
            time.sleep(0.05)
        assert process.returncode == 0
        return json.load(process.stdout), [round(max(quarter), 1) for quarter in np.array_split(readings, 4)]


def main(ticks=1_000_000):
    soak(20_000)  # So that no reading includes the compiler.
    hashes = set()
    with TemporaryDirectory() as folder:
        for name, words in (("No records", []), ("All records", [f"--record={','.join(RECORDS)}", f"--out={folder}"])):
            summary, megabytes = soak(ticks, *words)
            print(f"{name}: {summary['ticks']:,} ticks, {summary['births']:,} births. MB by quarter:", *megabytes)
            assert summary["ticks"] == ticks
            assert megabytes[3] <= ALLOWED_GROWTH * megabytes[1]
            hashes.add(summary["state_hash"])
    assert len(hashes) == 1


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
