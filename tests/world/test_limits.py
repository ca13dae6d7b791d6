"""What is too large is refused by name, before memory is taken, and what runs long does not grow."""

import shutil
import tracemalloc
import zlib
from contextlib import contextmanager

import numpy as np
import pytest

import sim
from sim import SkittishError, lab
from sim.base import container
from sim.lab import recorder
from sim.model import genome
from sim.model.config import MAX_ANIMALS, Shows
from sim.model.genome import layout_of
from sim.replay import encoding
from tests.damage import edit_results
from tests.samples.make import FOLDER

DEEP = {"brain.hidden_layers": 1, "world.size": 200}
BOOMING = {"world.size": 20, "sheep.initial": 100, "mating.cost": 0.01, "mating.min_energy": 0.01}


@contextmanager
def traced():
    """Yield a function that gives the most bytes held so far."""
    tracemalloc.start()
    try:
        yield lambda: tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@contextmanager
def refused(cause, megabytes=20):
    with traced() as memory:
        with pytest.raises(SkittishError, match=cause):
            yield
        assert memory() < megabytes * 10**6


def test_only_a_torch_brain_lowers_the_limit_on_sheep():
    worlds = [sim.preset("poster", {"mating.shows": shows}) for shows in Shows if shows != Shows.BODY]
    assert {layout_of(config).most_sheep for config in [*worlds, sim.preset("moor")]} == {MAX_ANIMALS}
    assert layout_of(sim.preset("paper", DEEP)).most_sheep == 54_489


def test_a_flock_too_large_for_its_brain_is_refused_by_a_world_and_by_a_plan():
    config = sim.preset("paper", DEEP | {"sheep.initial": 54_490})
    layout_of(config)  # Loads torch.
    with refused(r"sheep\.initial .* 54,489 with this brain"):
        sim.World(config)
    with refused(r"sheep\.initial .* 54,489 with this brain"):
        lab.read_plan({"set": DEEP, "vary": {"sheep.initial": [100, 54_490]}})


def test_a_large_linear_flock_founds_a_small_deep_one_without_being_deepened_whole():
    config, genes = sim.preset("paper", DEEP | {"sheep.initial": 3}), layout_of(sim.preset("paper")).genes
    founders = sim.Flock(genes, np.ones((10_000, len(genes))))
    sim.World(config, 1)
    with traced() as memory:
        world = sim.World(config, 1, founders=founders)
        assert memory() < 20 * 10**6
    assert (world.population, world.founders[genes[0]].tolist()) == (3, [1, 1, 1])


@pytest.mark.parametrize("brain", [{}, {"brain.network": "mlp"}], ids=["compiled", "torch"])
def test_a_flock_that_grows_past_the_limit_stops_between_ticks_and_can_be_saved(brain, monkeypatch, tmp_path):
    monkeypatch.setattr(genome, "MAX_FLOCK_GENES", 300 * 120)
    world, stepped = (sim.World(sim.preset("paper", BOOMING | brain), seed=1) for _ in range(2))
    with pytest.raises(SkittishError, match="limit of 300 sheep"):
        world.run(1000)
    while stepped.population <= 300:
        stepped.step()
    world.save(tmp_path / "world")
    assert sim.World.load(tmp_path / "world").state_hash() == stepped.state_hash()

    monkeypatch.setattr(genome, "MAX_FLOCK_GENES", 100 * 120)
    with pytest.raises(SkittishError, match="too many animals"):
        sim.World.load(tmp_path / "world")


def test_the_largest_world_that_can_come_about_fits_in_a_file():
    widest = {"mating.shows": "preferences", "mating.profile": "decoy", "mating.merge": "victim-likeness"}
    _, arrays = sim.World(sim.preset("poster", widest | {"sheep.initial": 7}), seed=1).snapshot()
    for_a_sheep = sum(array.nbytes for array in arrays.values() if len(array) == 7) / 7
    assert 2 * MAX_ANIMALS * for_a_sheep < container.MAX_UNPACKED_BYTES


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "MAX_UNPACKED_BYTES", 10**7)
    with np.load(FOLDER / "meadow-1.flock") as sample:
        np.savez_compressed(tmp_path / "big.npz", header=sample["header"], genomes=np.zeros(3 * 10**7, np.uint8))
    with refused("limit", megabytes=1):
        sim.Flock.load(tmp_path / "big.npz")
    shutil.copy(FOLDER / "experiment-1.sqlite", tmp_path / "results.sqlite")
    edit_results(tmp_path, f"UPDATE records SET arrays = x'{(tmp_path / 'big.npz').read_bytes().hex()}'")
    with refused("limit", megabytes=1):
        lab.Results(tmp_path).table("series")


def test_a_part_of_a_replay_is_measured_before_it_is_kept(monkeypatch):
    monkeypatch.setattr(encoding, "USUAL_PART_BYTES", 100_000)
    monkeypatch.setattr(encoding, "MAX_PART_BYTES", 10**7)
    largest, larger = (zlib.compress(bytes(size)) for size in (10**7, 10**7 + 1))
    assert encoding.inflate(largest) == bytes(10**7)
    with refused("limit", megabytes=1):
        encoding.inflate(larger)


def test_a_longer_run_takes_no_more_memory_with_every_record_on(skittish, tmp_path, monkeypatch):
    def peak(ticks):
        words = ("--record", ",".join(recorder.RECORDS), "--out", tmp_path / str(ticks), "--set", "world.size=25")
        with traced() as memory:
            output = skittish("run", "--seed", 1, "--ticks", ticks, *words)[1]
            assert f"tick {ticks:,}:" in output
            return memory()

    monkeypatch.setattr(recorder, "BYTES_IN_A_BATCH", 50_000)
    monkeypatch.setattr("sim.study.genetics.EVENTS_IN_A_BATCH", 500)
    sim.warm_up()  # Compiling is slow while memory is traced.
    peak(1)
    assert peak(4000) < peak(1000) + 150_000


def test_a_large_flock_cannot_be_founded_in_a_crowd_though_its_settings_still_open():
    crowded = sim.preset("paper", {"world.size": 33, "sheep.initial": 108_900})
    with pytest.raises(sim.SkittishError, match=r"sheep\.initial \(108900\) .* 10 a tile .* raise world\.size"):
        sim.World(crowded, seed=1)
    for size, sheep in ((33, 10_890), (10, 10_000)):
        assert sim.World(sim.preset("paper", {"world.size": size, "sheep.initial": sheep}), seed=1).population == sheep


@pytest.mark.slow
def test_a_flock_that_breeds_into_a_crowd_stops_its_world():
    free = {"mating.cost": 1, "mating.min_energy": 1, "mating.min_age": 0, "sheep.barred": ["move", "eat"]}
    world = sim.World(sim.preset("paper", free | {"world.size": 15, "sheep.initial": 9000, "wolves.initial": 0}), 1)
    with pytest.raises(sim.SkittishError, match="passed its limit of 22,500 sheep"):
        world.run(100)
