"""Copies, snapshots and threads, and numbers of other types."""

import copy
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import sim
from sim import Cause, Command, Event, Flock, Hunter, SkittishError
from sim.replay import Recorder, Recording, verify
from tests.engine.histories import EVERY_MOVE, new_world

WAYS_TO_COPY = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda world: pickle.loads(pickle.dumps(world)),
}
each_world = pytest.mark.parametrize("name", ["paper", "meadow with wolves", "moor with an evolving pack"])


def part_way(name):
    world = new_world(name)
    world.run(30, EVERY_MOVE)
    world.play(5, EVERY_MOVE)
    return world


def readings(world):
    return [reading.tolist() for reading in (world.sheep, world.wolves, world.grass, world.terrain, world.player)]


@each_world
@pytest.mark.parametrize("way", WAYS_TO_COPY)
def test_a_copy_is_a_twin_that_shares_nothing(name, way):
    world = part_way(name)
    world.extra = {"notes": [1]}
    twin, before = WAYS_TO_COPY[way](world), world.state_hash()
    assert (twin.summary(), twin.config, twin.extra) == (world.summary(), world.config, world.extra)
    assert readings(twin) == readings(world)
    twin.extra["notes"].append(2)
    twin.run(30, EVERY_MOVE)
    assert (world.state_hash(), world.extra) == (before, {"notes": [1]})
    world.run(30, EVERY_MOVE)
    assert twin.state_hash() == world.state_hash() != before


@pytest.mark.parametrize("way", WAYS_TO_COPY)
def test_what_a_copy_does_is_not_in_the_originals_recording(way, tmp_path):
    world = new_world("meadow")
    with Recorder(world, tmp_path / "replay"):
        WAYS_TO_COPY[way](world).run(5, "chaser")
        world.run(2)
    assert verify(Recording(tmp_path / "replay")).tick == 2


@each_world
def test_a_snapshot_can_be_restored_again_and_again_after_the_world_has_moved_on(name):
    world = part_way(name)
    snapshot, then = world.snapshot(), world.state_hash()
    world.run(40, EVERY_MOVE)
    for _ in range(2):
        restored = sim.World.restored(*snapshot)
        assert restored.state_hash() == then
        restored.run(40, EVERY_MOVE)
        assert restored.state_hash() == world.state_hash()


def test_editing_a_snapshot_changes_neither_its_world_nor_one_restored_from_it():
    world = part_way("moor with an evolving pack")
    header, arrays = world.snapshot()
    restored, before = sim.World.restored(header, arrays), world.state_hash()
    for array in arrays.values():
        if array.flags.writeable:
            array[...] = 0
    assert world.state_hash() == restored.state_hash() == before


class Waiting:
    """An observer that holds a run up after its first tick."""

    due = 0

    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()

    def observe(self, _operation, _events):
        self.reached.set()
        assert self.released.wait(60)


def test_a_second_thread_is_refused_and_disturbs_nothing():
    world, alone, waiting = new_world("meadow"), new_world("meadow"), Waiting()
    uses = [world.step, world.substep, world.snapshot, world.flock, world.state_hash, world.mate_taste]
    uses += [lambda: world.run(1), lambda: world.cull(1), lambda: world.configure({}), lambda: world.sheep]
    world.observers.append(waiting)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(world.run, 5, "chaser")
        try:
            assert waiting.reached.wait(600)
            for use in uses:
                with pytest.raises(SkittishError, match="Another thread"):
                    use()
        finally:
            waiting.released.set()
        running.result()
    alone.run(5, "chaser")
    assert world.state_hash() == alone.state_hash()


@each_world
def test_a_cull_returns_a_death_for_each_sheep_that_it_took(name):
    world = new_world(name)
    before = np.sort(world.sheep, order="id")
    events = np.sort(world.cull(5), order="id")
    gone = before[~np.isin(before["id"], world.sheep["id"])]
    assert events[["kind", "cause"]].tolist() == [(Event.DEATH, Cause.CULLED)] * 5
    assert events[["id", *sim.TRAITS]].tolist() == gone[["id", *sim.TRAITS]].tolist()
    assert len(world.cull(0)) == 0
    assert len(world.cull(10**6)) == len(before) - 5


@pytest.mark.parametrize("player", ["False", "True", 2, -1, 0.5, None])
def test_a_player_that_is_neither_true_nor_false_is_refused(player):
    with pytest.raises(SkittishError, match="player must be True or False"):
        sim.World(sim.preset(), 1, player)


@pytest.mark.parametrize("player", [np.True_, np.False_, np.int64(1), 1, 0])
def test_a_player_may_be_any_kind_of_true_or_false(player):
    assert sim.World(sim.preset(), 1, player).state_hash() == sim.World(sim.preset(), 1, bool(player)).state_hash()


def test_numpys_numbers_work_wherever_pythons_do(tmp_path):
    def play(whole, fraction, yes, path):
        config = sim.preset("moor", {"pack.size": whole(2), "learning.rate": fraction(0.25), "pack.evolves": yes})
        world = sim.World(config, whole(1), yes)
        hunter = Hunter({"wool": whole(3)}, whole(2), fraction(0.5), fraction(0.25), moves={"howl": fraction(4)})
        with Recorder(world, path):
            world.run(whole(5), hunter)
            world.step(Command(fraction(0.5), whole(-1), bite=yes))
            world.cull(whole(2))
            world.configure({"grass.energy": whole(9)})
        world.save(f"{path}.world", extra={"night": whole(3)})
        assert verify(Recording(path)).state_hash() == world.state_hash()
        return hunter, world.state_hash(), sim.World.load(f"{path}.world").extra

    assert play(np.int64, np.float32, np.True_, tmp_path / "numpy") == play(int, float, True, tmp_path / "python")


def test_an_empty_flock_can_be_saved_but_replaces_no_file_unless_told_to(tmp_path):
    world, path = new_world("paper"), tmp_path / "good.flock"
    world.flock().save(path)
    world.cull(10**6)
    with pytest.raises(SkittishError, match="no sheep"):
        world.flock().save(path)
    assert len(Flock.load(path)) == 100
    world.flock().save(tmp_path / "new.flock")
    world.flock().save(path, overwrite=True)
    assert len(Flock.load(path)) == len(Flock.load(tmp_path / "new.flock")) == 0
