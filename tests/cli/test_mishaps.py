"""Ctrl-C, a full disk, a read-only folder and a second copy each end a command cleanly, with nothing lost.

tests/lab/test_interruptions.py has the same for experiments.
"""

import ctypes
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import sim
from sim import lab
from sim.base import stopping, writing
from sim.engine.backend import jit
from sim.lab import breed
from sim.replay import library
from tests.lab.helpers import rows_of
from tests.processes import ROOT
from tests.samples.make import FOLDER

ENDLESS = ("run", "--seed", 1, "--ticks", 10**9, "--hunter", "chaser", "--json", "--save", "world")
RECORDS = ("--record", "series,events,ancestry", "--out", ".")
FULL_DISK = (
    "skittish: Cannot write events.csv: File too large. The rows that fitted are in events.csv. "
    "Cannot write world: File too large.\n"
)
# Permissions do not bind root until it gives up the right to override them.
BOUND = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.name == "posix" and os.geteuid() == 0)
posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX limits and modes")


@pytest.fixture(autouse=True)
def in_an_empty_folder_hearing_ctrl_c(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@contextmanager
def ctrl_c_after(owner, name, when=lambda *_: True, number=signal.SIGINT):
    real = getattr(owner, name)

    def interrupted(*arguments, **keywords):
        result = real(*arguments, **keywords)
        if when(*arguments):
            signal.raise_signal(number)
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, interrupted)
        yield


def hash_at(tick):
    world = sim.World(sim.preset(), 1, player=True)
    world.run(tick, "chaser")
    return world.state_hash()


def command(*words, prefix=(), stdout=subprocess.PIPE, **options):
    line = [*prefix, sys.executable, "-m", "sim", *map(str, words)]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": ""}
    return subprocess.run(line, env=environment, stdout=stdout, stderr=subprocess.PIPE, text=True, **options)


def room_for(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_ctrl_c_saves_and_reports_the_world_so_far_however_often_it_is_pressed(skittish):
    with ctrl_c_after(sim.World, "run", lambda world, *_: world.tick), ctrl_c_after(os, "fsync"):
        status, output, errors = skittish(*ENDLESS, "--save-flock", "flock")
    world = sim.World.load("world")
    assert (status, errors) == (130, "")
    assert json.loads(output)["state_hash"] == world.state_hash() == hash_at(world.tick)
    assert len(sim.Flock.load("flock")) == world.population > 0


@pytest.mark.parametrize("number", stopping.REQUESTS)
@pytest.mark.parametrize("records", [(), RECORDS])
def test_a_request_to_stop_keeps_all_that_ctrl_c_keeps(skittish, number, records):
    if signal.getsignal(number) != signal.SIG_DFL:
        pytest.skip("This process was told to ignore it")
    with ctrl_c_after(sim.World, "run", lambda world, *_: world.tick, number), ctrl_c_after(os, "fsync", number=number):
        status, output, errors = skittish(*ENDLESS, *records)
    world = sim.World.load("world")
    assert (status, errors, json.loads(output)["seed"]) == (128 + number, "", 1)
    assert world.state_hash() == hash_at(world.tick)
    assert not records or rows_of(Path("series.csv"))[-1]["tick"] == str(world.tick)
    assert not list(Path().glob("*.part"))
    assert signal.getsignal(number) == signal.SIG_DFL


@posix
def test_a_hang_up_is_ignored_under_nohup(skittish):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with ctrl_c_after(sim.World, "run", number=signal.SIGHUP):
        status = skittish("run", "--ticks", 3)[0]
    signal.signal(signal.SIGHUP, before)
    assert status == 0


def test_a_flock_that_died_out_replaces_nothing(skittish):
    shutil.copy(FOLDER / "meadow-1.flock", "flock")
    status, output, errors = skittish("run", "--set", "sheep.lifespan=1", "--save-flock", "flock", "--save", "world")
    assert (status, "died out" in output, "nothing was written to flock" in errors) == (2, True, True)
    assert Path("flock").read_bytes() == (FOLDER / "meadow-1.flock").read_bytes()
    assert sim.World.load("world").extinct


def test_a_run_lands_beside_a_file_that_appeared_meanwhile(skittish, monkeypatch):
    run = sim.World.run
    monkeypatch.setattr(sim.World, "run", lambda *arguments: (Path("a.world").write_text("mine"), run(*arguments))[1])
    status, _, errors = skittish("run", "--ticks", 3, "--save", "a.world")
    assert (status, "a-2.world" in errors, Path("a.world").read_text()) == (2, True, "mine")
    assert sim.World.load("a-2.world").tick == 3


def test_force_replaces_any_file(skittish):
    for name in ("world", "flock"):
        Path(name).write_text("mine")
    assert skittish("run", "--ticks", 3, "--save", "world", "--save-flock", "flock", "--force")[0] == 0
    assert len(sim.Flock.load("flock")) == sim.World.load("world").population


def test_ctrl_c_between_a_tick_and_its_recording_loses_no_birth(skittish):
    with ctrl_c_after(sim.World, "_events", lambda world, *_: world.births > 5):
        assert skittish(*ENDLESS, *RECORDS)[0] == 130
    world, events = sim.World.load("world"), rows_of(Path("events.csv"))
    assert [row["event"] for row in events].count("birth") == world.births
    assert len(rows_of(Path("ancestry.csv"))) == len(world.founders) + world.births
    assert rows_of(Path("series.csv"))[-1]["tick"] == str(world.tick)


def test_ctrl_c_keeps_the_generations_that_were_bred_and_before_any_the_old_file(skittish, monkeypatch):
    for name, value in {"ISLANDS": 8, "PEACE_ROUNDS": 1, "PEACE_TICKS": 150, "PAIRS": 5, "HUNT_TICKS": 100}.items():
        monkeypatch.setattr(breed, name, value)
    shutil.copy(FOLDER / "meadow-1.flock", "flock")
    with ctrl_c_after(breed, "_raise_in_peace"):
        assert skittish("breed", "--seed", 3, "--out", "flock") == (130, "", "")
    assert Path("flock").read_bytes() == (FOLDER / "meadow-1.flock").read_bytes()
    worlds = iter(range(10**6))
    with ctrl_c_after(breed.Stock, "endowed", lambda *_: next(worlds) == 25):
        status, output, _ = skittish("breed", "--seed", 3, "--out", "flock")
    assert (status, "generation 2 of 20" in output) == (130, True)
    assert np.array_equal(sim.Flock.load("flock").genomes, breed.breed(sim.preset(), 3, 2).genomes)


def test_ctrl_c_inside_a_callback_of_the_compiler_is_not_lost(monkeypatch):
    from_llvm = ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(jit, "ENTRY_POINTS", [])

    @jit.entry
    def nothing() -> None: ...

    monkeypatch.setattr(nothing, "compile", from_llvm)
    with pytest.raises(KeyboardInterrupt):
        sim.warm_up()


@pytest.mark.slow
@posix
def test_a_full_disk_keeps_the_old_save_and_the_result_and_whatever_fits():
    sim.World(sim.preset(), 7).save("world")
    old = Path("world").read_bytes()
    ended = command(*ENDLESS, "--save-flock", "flock", "--record", "events", "--out", ".", preexec_fn=room_for(30_000))
    assert (ended.returncode, ended.stderr) == (2, FULL_DISK)
    assert len(rows_of(Path("events.csv"))) > 100
    result = json.loads(ended.stdout)
    assert (result["state_hash"], len(sim.Flock.load("flock"))) == (hash_at(result["ticks"]), result["sheep"])
    assert Path("world").read_bytes() == old
    assert {path.name for path in Path().iterdir()} <= {"world", "flock", "events.csv", ".lock", ".skittish-written"}


@posix
def test_output_to_a_full_disk_gets_one_line():
    with Path("mine.toml").open("w") as file:
        ended = command("settings", stdout=file, preexec_fn=room_for(100))
    assert (ended.returncode, ended.stderr) == (2, "skittish: File too large.\n")


def test_too_little_memory_gets_one_line(skittish, monkeypatch):
    monkeypatch.setattr("sim.engine.state.storage.allocate", lambda *_: np.zeros(2**60, np.uint8))
    assert skittish("run") == (2, "", "skittish: This computer has too little memory for that.\n")


@posix
@pytest.mark.skipif(bool(BOUND) and not shutil.which("setpriv"), reason="Needs permissions that bind")
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["run", "--save", "locked/world"], "Cannot write locked/world: Permission denied."),
        (["run", "--save", "protected"], "Cannot write protected: it is read-only."),
        (["experiment", "paper", "--out", "locked"], "Cannot write in locked: Permission denied."),
        (["report", "locked"], "Cannot write in locked: Permission denied."),
    ],
)
def test_a_read_only_folder_or_file_is_refused(words, cause):
    Path("protected").touch(0o444)
    Path("locked").mkdir()
    Path(shutil.copy(FOLDER / "experiment-1.sqlite", "locked/results.sqlite")).chmod(0o444)
    Path("locked").chmod(0o555)
    ended = command(*words, prefix=BOUND)
    assert (ended.returncode, ended.stdout, ended.stderr) == (2, "", f"skittish: {cause}\n")


@pytest.mark.parametrize(
    "line",
    [
        "run --load a.world --save-flock a.world",
        "run --founders a.flock --save a.flock",
        "run --config mine.toml --save mine.toml",
        "breed --out mine.toml",
        "breed-taste --out a.world",
        "trial . {condition} 0 --save-start results.sqlite",
    ],
)
def test_an_output_never_replaces_a_file_of_another_kind(skittish, line):
    sim.World(sim.preset(), 1).save("a.world")
    shutil.copy(FOLDER / "meadow-1.flock", "a.flock")
    shutil.copy(FOLDER / "experiment-1.sqlite", "results.sqlite")
    Path("mine.toml").write_text("world.size = 50")
    condition = lab.Results(".").plan.conditions[0].name
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, errors = skittish(*(word.format(condition=condition) for word in line.split()))
    assert (status, "--force" in errors) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_save_replaces_an_empty_file_and_the_world_that_it_went_on_from(skittish):
    Path("world").touch()
    assert skittish("run", "--seed", 1, "--ticks", 3, "--save", "world")[0] == 0
    assert skittish("run", "--load", "world", "--ticks", 4, "--save", "world")[0] == 0
    assert sim.World.load("world").tick == 7


def test_a_shadow_that_is_given_no_name_leaves_the_last_one_alone(skittish):
    Path("my.shadow").touch()
    refusal = "skittish: my.shadow exists already. Name the file to write with --out.\n"
    assert skittish("shadow", "game.replay") == (2, "", refusal)


def test_a_second_run_into_the_same_folder_is_refused_and_saves_nothing(skittish):
    with writing.claimed(Path()):
        status, _, errors = skittish("run", "--save", "world", *RECORDS)
    assert (status, "Another" in errors, Path("world").exists()) == (2, True, False)


def test_a_recording_that_another_copy_prunes_meanwhile_is_passed_over(monkeypatch):
    Path("2030-01-01_120000_gone.replay").touch()
    monkeypatch.setattr(Path, "is_file", lambda path: not path.unlink())
    assert library.newest_first(Path()) == []


def test_pruning_passes_over_a_recording_that_windows_holds_open(monkeypatch):
    def unlink(path, **_):
        if path == held:
            raise PermissionError(errno.EACCES, "It is being used by another process")
        os.unlink(path)  # noqa: PTH108

    held, free = Path("2030-01-01_120000_held.replay"), Path("2030-01-01_120000_free.replay")
    newest = Path("2030-01-01_120001_newest.replay")
    for moment, path in enumerate((free, held, newest)):
        path.write_bytes(b"replay")
        os.utime(path, (moment, moment))
    monkeypatch.setattr(library, "BUDGET_BYTES", 0)
    monkeypatch.setattr(Path, "unlink", unlink)
    library.prune(Path())
    assert library.newest_first(Path()) == [newest, held]
