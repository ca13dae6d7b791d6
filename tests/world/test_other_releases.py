"""What an earlier release left out gets a default, and what a later one added is called newer."""

import json
import sqlite3
import zlib
from contextlib import closing

import numpy as np
import pytest
from numpy.lib.recfunctions import append_fields, repack_fields

import sim
from sim import Flock, SkittishError, shadow
from sim.base import store
from sim.base.errors import UnsupportedError
from sim.replay import Recorder, Recording, encoding, verify
from sim.world.world import FORMAT_VERSION
from tests.engine.histories import EVERY_MOVE, new_world

LATER_SETTINGS = [
    {"weather.rain": 1},
    {"sheep.wings": 2},
    {"mating.merge": "by-lot"},
    {"body.genes": ["wool", "wings"]},
    {"sheep.behaviours": ["graze", "fly"]},
    {"sheep.barred": ["fly"]},
    {"senses.inputs": ["energy + thunder"]},
    {"senses.inputs": ["energy", "fly: energy"]},
    {"genes.instincts": ["graze: thunder 1"]},
    {"player.moves": ["somersault"]},
]
LATER_COLUMNS = {
    "sheep": "thirst",
    "stances": "swimming",
    "player": "making somersault",
    "styles": "appetite for wings",
    "clock": "season",
}


@pytest.fixture
def world():
    world = new_world("moor with an evolving pack")
    world.run(10, EVERY_MOVE)
    return world


def with_setting(change):
    return lambda header, arrays: (header | {"settings": header["settings"] | change}, arrays)


def with_column(name, column):
    def add(header, arrays):
        return header, arrays | {name: append_fields(arrays[name], column, np.ones(len(arrays[name])), usemask=False)}

    return add


def with_array(header, arrays):
    return header, arrays | {"weather": np.ones(3)}


each_novelty = pytest.mark.parametrize(
    "novelty",
    [*map(with_setting, LATER_SETTINGS), *map(with_column, LATER_COLUMNS, LATER_COLUMNS.values()), with_array],
    ids=[*map(json.dumps, LATER_SETTINGS), *LATER_COLUMNS.values(), "an array"],
)


def assert_newer_and_left_alone(path, read):
    before = path.read_bytes()
    with pytest.raises(UnsupportedError, match="newer Skittish") as caught:
        read(path)
    assert (str(path) in str(caught.value), "damaged" in str(caught.value)) == (True, False)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@each_novelty
def test_a_world_with_a_name_that_this_release_lacks_is_newer(world, novelty, tmp_path):
    store.write(tmp_path / "a.world", "world", FORMAT_VERSION, *novelty(*world.snapshot()))
    assert_newer_and_left_alone(tmp_path / "a.world", sim.World.load)


def recorded(world, path, column, blob):
    with Recorder(world, path):
        world.run(2, EVERY_MOVE)
    with closing(sqlite3.connect(path)) as database, database:
        (old,) = database.execute(f"SELECT {column} FROM parts WHERE number = 1").fetchone()
        database.execute(f"UPDATE parts SET {column} = ? WHERE number = 1", [blob(old)])
    return path


@each_novelty
def test_a_replay_whose_checkpoint_has_such_a_name_is_newer(world, novelty, tmp_path):
    def change(blob):
        return encoding.pack_checkpoint(*novelty(*encoding.unpack_checkpoint(blob, "a checkpoint")))

    path = recorded(world, tmp_path / "a.replay", "checkpoint", change)
    assert_newer_and_left_alone(path, lambda path: verify(Recording(path)))


@pytest.mark.parametrize(
    "operation",
    [
        ["set", 0, {"weather.rain": 1}],
        ["set", 0, {"mating.merge": "by-lot"}],
        ["set", 0, {"player.moves": ["somersault"]}],
        ["play", 0, [0, 0, 0, 0, "somersault"]],
        ["play", 0, {"moves": {"somersault": 2}}],
    ],
    ids=json.dumps,
)
def test_a_replay_whose_operation_has_such_a_name_is_newer(world, operation, tmp_path):
    def change(blob):
        part = json.loads(zlib.decompress(blob))
        return zlib.compress(json.dumps(part | {"moves": [operation, *part["moves"]]}).encode())

    path = recorded(world, tmp_path / "a.replay", "moves", change)
    assert_newer_and_left_alone(path, lambda path: verify(Recording(path)))


@pytest.mark.parametrize("field", [{"patience": 1}, {"appetite": {"wings": 1}}, {"moves": {"somersault": 2}}], ids=str)
def test_a_shadow_with_such_a_name_is_newer(field, tmp_path):
    store.write(tmp_path / "a.shadow", "shadow", shadow.files.FORMAT_VERSION, {"hunter": field}, {})
    assert_newer_and_left_alone(tmp_path / "a.shadow", shadow.load)


def test_a_flock_with_such_a_gene_opens_and_is_refused_by_name_as_founders(tmp_path):
    Flock(("wool", "wings"), np.ones((3, 2))).save(tmp_path / "a.flock")
    flock = Flock.load(tmp_path / "a.flock")
    with pytest.raises(SkittishError, match="lacks 1 of them, such as 'wings'"):
        sim.World(sim.preset("moor"), founders=flock)


def test_a_flock_with_an_unknown_array_is_newer(tmp_path):
    store.write(tmp_path / "a.flock", "flock", 1, *with_array({"genes": ["wool"]}, {"genomes": np.ones((1, 1))}))
    assert_newer_and_left_alone(tmp_path / "a.flock", sim.Flock.load)


def test_an_array_that_a_worlds_settings_have_no_use_for_is_damage(world):
    header, arrays = world.snapshot()
    with pytest.raises(sim.SkittishError, match="no use for its module_weights"):
        sim.World.restored(header, arrays | {"module_weights": np.ones((world.population, 3), np.float32)})


def test_the_columns_of_a_world_may_come_in_any_order(world):
    header, arrays = world.snapshot()
    turned = {
        name: repack_fields(array[list(array.dtype.names[::-1])]) for name, array in arrays.items() if array.dtype.names
    }
    assert {"sheep", "stances", "player", "styles"} <= turned.keys()
    assert sim.World.restored(header, arrays | turned).state_hash() == world.state_hash()


def test_a_later_column_that_is_missing_is_zero_and_a_first_one_is_damage():
    world = new_world("moor")
    world.substep(sim.Command(moves=["howl"]))
    header, arrays = world.snapshot()

    def without(column):
        kept = [name for name in arrays["player"].dtype.names if name != column]
        return sim.World.restored(header, arrays | {"player": repack_fields(arrays["player"][kept])})

    assert (without(None).pack["move_left"] > 0, without("making howl").pack["move_left"]) == (True, 0)
    with pytest.raises(SkittishError, match="wrong form"):
        without("stamina")


def test_a_setting_that_a_world_lacks_takes_its_default():
    world = new_world("paper")
    header, arrays = world.snapshot()
    older = {key: value for key, value in header["settings"].items() if not key.startswith(("pack.", "defence."))}
    assert sim.World.restored(header | {"settings": older}, arrays).config == world.config


def founded(config, flock):
    founders = sim.World(config, 1, founders=flock).founders
    return {gene: sorted(founders[gene].tolist()) for gene in founders.genes}


def test_a_flock_founds_a_world_with_more_genes_which_start_at_their_defaults():
    plenty = sim.preset("moor", {"sheep.initial": 20, "genes.instincts": ["flee: alarmed 2"]})
    fewer = {"body.genes": ["ears", "wool"], "sheep.behaviours": ["court", "graze"], "sheep.initial": 20}
    flock = sim.World(sim.preset("moor", fewer), 1).flock()
    genes = founded(plenty, flock)
    assert all(genes.pop(gene) == sorted(flock[gene].tolist()) for gene in flock.genes)
    assert [set(genes.pop(gene)) for gene in ("legs", "horns", "alarmed → flee")] == [{0.5}, {0}, {2}]
    assert {value for values in genes.values() for value in values} == {0}


@pytest.mark.parametrize("preset", ["paper", "meadow", "moor"])
def test_the_genes_of_a_flock_may_come_in_any_order(preset):
    config = sim.preset(preset)
    flock = sim.World(config, 1).flock()
    turned = Flock(flock.genes[::-1], flock.genomes[:, ::-1])
    assert sim.World(config, 2, founders=turned).state_hash() == sim.World(config, 2, founders=flock).state_hash()


def test_the_meadows_shipped_founders_take_on_horns():
    plain, horned = (
        sim.World(sim.preset("meadow", more), 1) for more in ({}, {"body.genes": "wool, legs, ears, horns"})
    )
    assert horned.sheep[list(sim.TRAITS)].tolist() == plain.sheep[list(sim.TRAITS)].tolist()
    horned.run(200)
    assert horned.sheep["horns"].any()
