"""Saved worlds and flocks: a write is all or nothing, and a bad file gets one line that names it."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy as np
import pytest

import sim
from sim import SkittishError
from sim.base import store, writing
from sim.model.config import PAPER_SENSES

TINY = {"world.size": 5, "sheep.initial": 3, "wolves.initial": 2, "mating.profile": "decoy"}
KINDS = {"world": sim.World, "flock": sim.Flock}
VERSIONS = {kind: import_module(saved.__module__).FORMAT_VERSION for kind, saved in KINDS.items()}
each_kind = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture
def world():
    world = sim.World(sim.preset("meadow", TINY | {"wolves.bite_damage": 0}), seed=1, player=True)
    world.run(3)
    return world


@pytest.fixture
def files(world, tmp_path):
    world.save(tmp_path / "world")
    world.flock().save(tmp_path / "flock")
    return {kind: tmp_path / kind for kind in KINDS}


def refusal(kind, path):
    with pytest.raises(SkittishError) as caught:
        KINDS[kind].load(path)
    message = str(caught.value)
    assert str(path) in message
    assert "\n" not in message
    return message


def unpack(path, kind):
    return store.read(path, kind, VERSIONS[kind])


def pack(path, kind, header, arrays):
    """Write a file whose checksums are sound, whatever it holds."""
    store.write(path, kind, VERSIONS[kind], header, arrays, overwrite=True)


def contents(loaded):
    return (loaded.summary(), loaded.config) if isinstance(loaded, sim.World) else loaded.genomes.tolist()


@each_kind
def test_a_truncated_file_is_refused(files, kind):
    whole = files[kind].read_bytes()
    for length in [*range(0, len(whole), 97), len(whole) - 1]:
        files[kind].write_bytes(whole[:length])
        assert "damaged" in refusal(kind, files[kind])


@pytest.mark.slow
@each_kind
def test_a_changed_byte_is_refused_or_changes_nothing(files, kind):
    path, random = files[kind], np.random.default_rng(1)
    whole, original, refused = path.read_bytes(), contents(KINDS[kind].load(path)), 0
    index = whole.index(b"PK\x01\x02")  # No checksum covers the zip's index, so try each of its bytes.
    for place in [*random.integers(index, size=300), *range(index, len(whole))]:
        damaged = bytearray(whole)
        damaged[place] ^= random.choice([1, 8, 12, 14, 128])
        path.write_bytes(damaged)
        try:
            assert contents(KINDS[kind].load(path)) == original
        except SkittishError:
            assert "damaged" in refusal(kind, path)
            refused += 1
    assert refused > 300


@each_kind
def test_other_files_are_refused(files, kind, tmp_path):
    (other,) = KINDS.keys() - {kind}
    assert f"a Skittish {other}, not a {kind}" in refusal(kind, files[other])
    assert "Cannot read" in refusal(kind, tmp_path / "missing")
    assert "Cannot read" in refusal(kind, tmp_path)
    (tmp_path / "text").write_text("world.size = 5")
    np.savez(tmp_path / "numbers.npz", sheep=np.arange(3))
    np.savez(tmp_path / "pickled.npz", header=np.array([{"skittish": kind}], object))
    for name in ("text", "numbers.npz", "pickled.npz"):
        assert f"is not a Skittish {kind}" in refusal(kind, tmp_path / name)


@each_kind
def test_a_newer_file_asks_for_an_upgrade(files, kind):
    header, arrays = unpack(files[kind], kind)
    pack(files[kind], kind, header | {"version": header["version"] + 1}, arrays)
    assert "newer Skittish" in refusal(kind, files[kind])
    for version in (0, float("nan"), "1"):
        pack(files[kind], kind, header | {"version": version}, arrays)
        assert "damaged" in refusal(kind, files[kind])


@each_kind
def test_a_missing_or_misshapen_part_is_refused(files, kind):
    path = files[kind]
    header, arrays = unpack(path, kind)
    for name, array in arrays.items():
        rest = {other: arrays[other] for other in arrays.keys() - {name}}
        for wrong in ({}, {name: array[None]}, {name: np.array(["wool"])}, {name: np.float64(1)}):
            pack(path, kind, header, rest | wrong)
            assert "damaged" in refusal(kind, path), name
    for name in header.keys() - {"skittish", "version", "extra"}:
        missing = [{}] * (name != "afield")  # The first format has none.
        for wrong in (*missing, {name: None}, {name: [[]]}, {name: 10**400}):
            pack(path, kind, {other: header[other] for other in header.keys() - {name}} | wrong, arrays)
            assert "damaged" in refusal(kind, path), name


@pytest.mark.slow
def test_any_number_that_is_far_out_of_range_is_refused(files):
    path = files["world"]
    header, arrays = unpack(path, "world")
    for name, array in arrays.items():
        for column in array.dtype.names or [...]:
            kind = array[column].dtype
            if kind.kind == "b" or column == "dice":
                continue
            values = [np.inf, -np.inf, np.nan] if kind.kind == "f" else [np.iinfo(kind).max, np.iinfo(kind).min or 9]
            for value in values[: 2 if column == "expected" else 3]:
                altered = array.copy()
                altered[column] = value
                pack(path, "world", header, arrays | {name: altered})
                assert "damaged" in refusal("world", path), (name, column, value)


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("sheep", "x", 5),
        ("sheep", "heading", 4),
        ("sheep", "choice", 6),
        ("sheep", "id", 0),
        ("sheep", "age", 1000),
        ("sheep", "eldest_lamb", 1000),
        ("wolves", "y", 5),
        ("wolves", "id", 0),
        ("clock", "next_sheep_id", 1),
        ("clock", "deaths", 7),
        ("profiles", ..., 2),
        ("weights", ..., 1e29),
    ],
)
def test_a_world_that_could_not_have_come_about_is_refused(files, name, column, value):
    header, arrays = unpack(files["world"], "world")
    arrays[name][column] = value
    pack(files["world"], "world", header, arrays)
    assert "damaged" in refusal("world", files["world"])


@pytest.mark.parametrize(
    "change",
    [
        {"world.size": 6},
        {"world.size": 10**6},
        {"senses.inputs": PAPER_SENSES},
        {"body.genes": []},
        {"learning.rate": 2},
    ],
)
def test_a_world_whose_settings_are_wrong_or_do_not_fit_it_is_refused(files, change):
    header, arrays = unpack(files["world"], "world")
    pack(files["world"], "world", header | {"settings": header["settings"] | change}, arrays)
    assert "damaged" in refusal("world", files["world"])


def test_a_world_saved_after_any_allowed_change_of_settings_opens(tmp_path):
    rich = dict.fromkeys(("sheep.max_energy", "sheep.founder_energy_max"), 1e6)
    world = sim.World(sim.preset("paper", rich), seed=1)
    world.configure(dict.fromkeys([*rich, "sheep.founder_energy_min"], 1))
    world.step()
    world.save(tmp_path / "world")
    assert contents(sim.World.load(tmp_path / "world")) == contents(world)


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(world, files, failure, tmp_path, monkeypatch):
    def fail(_descriptor):
        raise failure

    before = files["world"].read_bytes()
    world.step()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SkittishError if isinstance(failure, OSError) else KeyboardInterrupt):
        world.save(files["world"])
    assert files["world"].read_bytes() == before
    assert set(tmp_path.iterdir()) == set(files.values())


@pytest.mark.skipif(os.name != "posix", reason="Needs modes")
def test_a_private_file_stays_private(world, files):
    files["world"].chmod(0o600)
    world.save(files["world"])
    assert files["world"].stat().st_mode & 0o777 == 0o600


def test_a_file_that_is_busy_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    def busy_once(*_):
        monkeypatch.undo()
        raise PermissionError

    monkeypatch.setattr(writing, "BUSY_PAUSES", (0,))
    monkeypatch.setattr(type(tmp_path), "replace", busy_once)
    writing.write_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_writers_at_once_leave_one_whole_file(tmp_path):
    drafts = [bytes([number]) * 100_000 for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda draft: writing.write_atomically(tmp_path / "file", draft), drafts))
    assert [path.read_bytes() in drafts for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("name", ["no suffix", "Schäfchen zählen.world", "n" * 250])
def test_a_file_gets_exactly_the_name_it_was_given(world, name, tmp_path):
    world.save(str(tmp_path / name))
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert contents(sim.World.load(tmp_path / name)) == contents(world)


@pytest.mark.skipif(os.name != "posix", reason="Needs links and pipes")
def test_a_link_is_followed_and_a_pipe_is_left_alone(world, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    os.mkfifo(tmp_path / "pipe")
    world.save(tmp_path / "link")
    assert contents(sim.World.load(tmp_path / "real")) == contents(world)
    for name in ("pipe", "loop"):
        with pytest.raises(SkittishError, match="Cannot write"):
            world.save(tmp_path / name)
    assert (tmp_path / "pipe").is_fifo()
