"""Recordings as files: later releases' ones, numpy's numbers, and the folder's budget."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.base.errors import UnsupportedError
from sim.replay import Recorder, Recording, export, library, verify

SAMPLE = Path(__file__).parent.parent / "samples" / "meadow-1.replay"


def altered(path, statement, *values):
    shutil.copy(SAMPLE, path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, values)
    return path


@pytest.mark.parametrize(
    "change",
    [
        {"moves": [["flood", 0, 3]]},
        {"moves": [["play", 1, None, "later"]]},
        {"moves": [["play", 1, "poacher"]]},
        {"moves": [["play", 1, {"patience": 3}]]},
        {"moves": [["play", 1, {"appetite": {"wings": 3}}]]},
        {"moves": [["play", 1, [0] * 20]]},
        {"weather": []},
    ],
    ids=str,
)
def test_what_only_a_later_release_could_write_is_called_newer(change, tmp_path):
    moves = zlib.compress(json.dumps({"moves": [], "hash": ""} | change).encode())
    with pytest.raises(UnsupportedError, match=r"a\.replay.*newer Skittish") as caught:
        Recording(altered(tmp_path / "a.replay", "UPDATE parts SET moves = ? WHERE number = 1", moves))
    assert "damaged" not in str(caught.value)


def test_numpys_numbers_are_recorded_as_pythons_are(tmp_path):
    world = sim.World(sim.preset(), np.int64(1), player=True)
    with Recorder(world, tmp_path / "a.replay"):
        world.run(np.int64(2), sim.Hunter({"wool": np.float32(3)}, charge_from=np.int64(2)))
        world.substep(sim.Command(np.float32(0.5), np.int8(1), bite=np.True_))
        world.step()
        world.cull(np.int32(2))
        world.configure({"grass.energy": np.float32(9.5)})
    assert verify(Recording(tmp_path / "a.replay")).state_hash() == world.state_hash()


def test_a_recorder_overwrites_when_told_to_and_an_empty_flock_is_not_exported(tmp_path):
    (tmp_path / "a.replay").write_text("mine")
    world = sim.World(sim.preset("meadow", {"sheep.lifespan": 1}), 1)
    with Recorder(world, tmp_path / "a.replay", overwrite=True):
        world.run(2)
    with pytest.raises(sim.SkittishError, match="died out"):
        export.write_flock(Recording(tmp_path / "a.replay"), None, tmp_path / "a.flock")
    assert not (tmp_path / "a.flock").exists()


@pytest.mark.parametrize(
    ("oldest_first", "left"),
    [([1, 2, 212], [1, 2, 212]), ([1, 2, 212, 3], [1, 2, 3]), ([90, 91, 92], [91, 92])],
)
def test_pruning_counts_only_what_it_leaves(oldest_first, left, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "BUDGET_BYTES", 200)
    for moment, size in enumerate(oldest_first):
        (path := library.unused_path(tmp_path, "hunt", ".replay")).write_bytes(bytes(size))
        os.utime(path, (moment, moment))
    library.prune(tmp_path)
    assert [path.stat().st_size for path in library.newest_first(tmp_path)] == left[::-1]


def test_pruning_leaves_a_later_releases_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "BUDGET_BYTES", 0)
    for moment, version in enumerate((1, 99, 1)):
        path = altered(tmp_path / f"2030-01-01_12000{moment}_hunt.replay", f"PRAGMA user_version = {version}")
        os.utime(path, (moment, moment))
    library.prune(tmp_path)
    assert sorted(path.name[16] for path in tmp_path.iterdir()) == ["1", "2"]
