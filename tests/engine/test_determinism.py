"""However a world is driven, stored or watched, the same seed and commands give the same state."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import sim
from sim.engine.rules.tick import MOORS_SHAPE
from sim.engine.state import storage
from sim.model.settings import changed
from tests.engine.board import make_room
from tests.engine.histories import TICKS, WORLDS, history, new_world, random_commands

every_world = pytest.mark.parametrize("name", WORLDS)


@every_world
def test_the_seed_and_the_commands_matter(name):
    worlds = [new_world(name), new_world(name), new_world(name, seed=6)]
    for world, command in zip(worlds, [None, sim.Command(dx=1), None], strict=True):
        world.step(command)
    assert len({world.state_hash() for world in worlds}) == 3


@every_world
@pytest.mark.parametrize("hunter", [None, "chaser", "cull"])
def test_one_run_equals_single_steps(name, hunter):
    ran, stepped = new_world(name), new_world(name)
    ran.run(TICKS, hunter)
    for _ in range(TICKS):
        stepped.step(hunter=hunter)
    assert ran.summary() | {"seconds": 0} == stepped.summary() | {"seconds": 0}
    assert ran.tick == TICKS


@every_world
def test_a_step_equals_its_substeps_in_state_and_events(name):
    whole, parts = new_world(name), new_world(name)
    for command in islice(random_commands(2), TICKS):
        events = [event for _ in range(parts.config.pace.substeps) for event in parts.substep(command).tolist()]
        assert whole.step(command).tolist() == events
    assert whole.state_hash() == parts.state_hash()


@pytest.mark.parametrize("hunter", sim.HUNTERS)
@pytest.mark.parametrize("name", ["meadow", "moor"])
def test_a_hunters_commands_replay_its_hunt(name, hunter):
    hunted, asked, replayed = (new_world(name) for _ in range(3))
    hunted.run(150, hunter)
    for _ in range(150 * asked.config.pace.substeps):
        command = asked.hunter_command(hunter)
        asked.substep(command)
        replayed.substep(command)
    assert hunted.state_hash() == asked.state_hash() == replayed.state_hash()
    assert hunted.player.kills > 0


@every_world
@pytest.mark.parametrize("substeps", [0, 5])
def test_saving_loading_and_going_on_equals_never_stopping(name, substeps, tmp_path):
    world = new_world(name)
    world.run(TICKS, "shepherd")
    for _ in range(substeps):
        world.substep(world.hunter_command("shepherd"))
    world.save(tmp_path / "saved.world")
    loaded = sim.World.load(tmp_path / "saved.world")
    assert (loaded.summary(), loaded.config, loaded.phase) == (world.summary(), world.config, world.phase)
    assert loaded.sheep.tolist() == world.sheep.tolist()
    for _ in range(TICKS):
        assert loaded.step(hunter="shepherd").tolist() == world.step(hunter="shepherd").tolist()
    assert loaded.state_hash() == world.state_hash()


@pytest.mark.parametrize("name", ["paper", "poster", "meadow with wolves", "moor with an evolving pack"])
def test_growing_the_storage_changes_nothing(name):
    config = changed(new_world(name).config, {"sheep.initial": 12, "grass.energy": 90})
    if config.sheep.roam:
        eager = {"genes.instincts": ["graze: calm 3", "court: able 9"], "mating.radius": 20}
        config = changed(config, eager | {"grass.initial_share": 1.0, "mating.min_age": 10, "mating.min_energy": 50})
    tight, roomy = sim.World(config, 5, player=True), sim.World(config, 5, player=True)
    make_room(roomy, 20_000)
    largest = 0
    for _ in range(200):
        assert tight.step().tolist() == roomy.step().tolist()
        largest = max(largest, tight.population)
    assert tight.state_hash() == roomy.state_hash()
    assert largest > 60


@pytest.mark.parametrize("name", ["paper", "meadow", "moor with an evolving pack"])
def test_watching_changes_nothing(name, tmp_path):
    watched, alone = new_world(name), new_world(name)
    properties = [name for name in dir(sim.World) if isinstance(getattr(sim.World, name), property)]
    assert {"sheep", "pack", "grass"} <= set(properties)
    for number, command in enumerate(islice(random_commands(3), 700)):
        assert watched.substep(command).tolist() == alone.substep(command).tolist()
        if number % 23 == 0:
            for reading in properties:
                getattr(watched, reading)
            for method in (watched.flock, watched.mate_taste, watched.pack_hunters, watched.summary):
                method()
            watched.hunter_command("shepherd")
            watched.sheep_in_sight(5, sim.TRAITS)
            watched.take_notes()
            watched.configure({})
            watched.save(tmp_path / "saved.world")
    assert watched.state_hash() == alone.state_hash()


def test_worlds_run_second_or_side_by_side_equal_those_run_first():
    names = ["paper", "moor", "meadow", "poster"]
    first = list(map(history, names))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(history, names)) == first


def test_a_tick_that_ctrl_c_cut_short_is_finished_before_anything_is_read(monkeypatch):
    def interrupt_once(*_arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    cut, whole = new_world("paper"), new_world("paper")
    monkeypatch.setattr(storage, "grow_sheep", interrupt_once)  # Python runs within a tick only here.
    with pytest.raises(KeyboardInterrupt):
        cut.run(1000)
    seen = cut.population, cut.phase, cut.state_hash()
    whole.run(cut.tick)
    assert seen == (whole.population, 0, whole.state_hash())


def test_the_loop_with_the_papers_settings_compiled_in_is_the_same_as_the_one_that_reads_them():
    fixed, read = (sim.World(sim.preset("paper"), seed=3) for _ in range(2))
    assert fixed._state.work.published
    read._state.work.published = False
    fixed.run(300)
    read.run(300)
    assert fixed.state_hash() == read.state_hash()


@pytest.mark.parametrize(
    "change", [{"learning.rate": 0.5}, {"senses.bearing": "unwrapped"}, {"mating.squash": "sigmoid"}]
)
def test_a_changed_setting_acts_at_once_as_it_would_after_a_load(change):
    world, unchanged = (sim.World(sim.preset("paper"), seed=3) for _ in range(2))
    world.configure(change)
    worlds = world, sim.World.restored(*world.snapshot()), unchanged
    for each in worlds:
        each.run(30)
    assert worlds[0].state_hash() == worlds[1].state_hash() != unchanged.state_hash()


@pytest.mark.parametrize("preset", ["paper", "meadow", "moor"])
def test_learned_habits_that_were_kept_are_those_measured_afresh(preset):
    world = sim.World(sim.preset(preset), seed=2, player=True)
    for _ in range(12):
        world.run(7, "chaser")
        assert world.sheep_as_learned.tolist() == sim.World.restored(*world.snapshot()).sheep_as_learned.tolist()
    assert world.sheep_as_learned.tolist() != world.sheep.tolist()


def test_the_moor_has_the_shape_that_one_loop_is_compiled_for():
    state = sim.World(sim.preset("moor"), seed=1)._state
    assert (state.work.features, len(state.values)) == MOORS_SHAPE
