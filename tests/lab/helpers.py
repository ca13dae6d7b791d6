import csv
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

# Flocks this small die out within a few hundred ticks.
TINY = {
    "name": "Tiny",
    "trials": 6,
    "max_ticks": 400,
    "set": {"world.size": 15, "sheep.initial": 12},
    "vary": {"mating.merge": ["random", "other-genome"]},
}
# Long enough to be stopped midway.
MEDIUM = """
trials = 100
max_ticks = 600
[vary]
mating.merge = ["random", "euclidean"]
"""


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grid(sections, title, which=0):
    """The rows of a table in the first section whose title starts so."""
    section = next(section for section in sections if section.title.startswith(title))
    table = [part for part in section.parts if hasattr(part, "header")][which]
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def start(*words, **options):
    command = [sys.executable, "-m", "sim", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def stored_trials(folder):
    with suppress(sqlite3.Error):
        address = f"{(folder / 'results.sqlite').as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute("SELECT count(*) FROM trials").fetchone()[0]
    return 0


def wait_until(happened, seconds=300):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)
