"""The Python API."""

import math

import numpy as np
import pytest

import sim
from sim import Command, Flock, Hunter, SkittishError
from sim.world.flock import founders_of


@pytest.fixture
def world():
    return sim.World(sim.preset("meadow", {"world.size": 41, "sheep.initial": 90}), seed=1, player=True)


def test_the_public_names(world):
    assert (world.config.world.size, len(world.sheep), world.seed) == (41, 90, 1)
    assert {"id", "x", "y", "energy", "age", "generation", "wool", "legs", "ears", "wariness"} <= set(
        world.sheep.dtype.names
    )
    assert (world.player.x, world.player.y, world.player.stamina, world.player.kills) == (20, 20, 1, 0)
    assert all(getattr(sim, name) is not None for name in sim.__all__)


def test_what_a_world_hands_out_is_a_copy(world):
    world.configure({"wolves.respawn": True})
    world.step()
    player = world.player
    sheep, wolves, grass, events = world.sheep, world.wolves, world.grass, world.step(hunter="cull")
    kept = [array.tolist() for array in (sheep, wolves, grass, events, player)]
    world.step(Command(dx=1, bite=True))
    assert [array.tolist() for array in (sheep, wolves, grass, events, player)] == kept

    before = world.state_hash()
    world.sheep["x"] = world.wolves["x"] = world.grass[:] = world.player["x"] = 0
    assert world.state_hash() == before


def test_inborn_wariness_stays_while_the_learned_one_moves():
    world = sim.World(sim.preset("paper", {"sheep.initial": 1, "wolves.respawn": False}), seed=1)
    born = world.sheep["wariness"][0]
    assert world.sheep_as_learned["wariness"][0] == born
    world.run(30)
    assert world.sheep["wariness"][0] == born != world.sheep_as_learned["wariness"][0]


def test_without_a_seed_one_is_drawn_that_repeats_the_world():
    first, second = sim.World(sim.preset()), sim.World(sim.preset())
    assert first.state_hash() != second.state_hash()
    assert sim.World(sim.preset(), first.seed).state_hash() == first.state_hash()


def test_run_plays_more_ticks_and_counts_a_begun_tick_as_its_first(world):
    world.run(0)
    world.run(np.int64(2))
    world.substep()
    world.run(0)
    assert (world.tick, world.phase > 0) == (2, True)
    world.run(3.0)
    assert (world.tick, world.phase) == (5, 0)


def test_an_extinct_world_stays_put_and_can_still_be_read_and_saved(world, tmp_path):
    world.cull(10**6)
    world.run(5, "chaser")
    assert (len(world.step()), len(world.sheep), len(world.flock()), world.tick) == (0, 0, 0, 0)
    assert set(world.mate_taste().values()) == {0}
    world.save(tmp_path / "world", extra={"night": 3})
    loaded = sim.World.load(tmp_path / "world")
    assert (loaded.extinct, loaded.summary(), loaded.extra) == (True, world.summary(), {"night": 3})


@pytest.mark.parametrize(("count", "copies"), [(30, {1}), (90, {1}), (200, {2, 3})])
def test_founders_are_each_used_once_before_any_is_used_again(count, copies):
    flock = sim.World(sim.preset("paper", {"sheep.initial": 90}), seed=1).flock()
    genomes = sim.World(sim.preset("paper", {"sheep.initial": count}), seed=2, founders=flock).flock().genomes
    distinct, counts = np.unique(genomes, axis=0, return_counts=True)
    assert set(counts) == copies
    assert set(map(tuple, distinct)) <= set(map(tuple, flock.genomes))


def test_mate_taste_finds_a_taste_for_light_wool(world):
    flock = world.flock()
    genomes = np.where(np.char.startswith(flock.genes, "taste"), 0, flock.genomes)
    genomes[:, flock.genes.index("taste for wool")] = 1
    config = sim.preset("meadow", {"mating.merge": "other-genome"})
    assert sim.World(config, 1, founders=Flock(flock.genes, genomes)).mate_taste()["wool"] == pytest.approx(1)


def test_configure_changes_the_rules_from_now_on(world):
    world.configure({"sheep": {"lifespan": 1}})
    world.step()
    assert (world.extinct, world.config.sheep.lifespan, world.config.world.size) == (True, 1, 41)


def genes_set_to(world, value):
    return Flock(world.flock().genes, np.full_like(world.flock().genomes, value))


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda _: Command(dx=math.nan), "dx must be a finite number"),
        (lambda _: Command(dy=math.inf), "dy must be a finite number"),
        (lambda _: Command(gait="rum"), "stalk, run.*Did you mean run"),
        (lambda _: Command(bite="no"), "bite must be True or False"),
        (lambda _: sim.World("paper"), "config must be"),
        (lambda world: sim.World(world.config, founders="my.flock"), "founders must be a Flock"),
        (lambda world: world.step("north"), "command must be"),
        (lambda _: Hunter({"whool": 1}), "Did you mean wool"),
        (lambda _: Hunter({"wool": math.nan}), "wool must be a finite number"),
        (lambda _: Hunter({"wool": 1e300}), "wool must be a finite number from"),
        (lambda _: Hunter(["wool"]), "appetite must be a table"),
        (lambda _: Hunter(charge_from=-1), "charge_from must be a finite number from 0"),
        (lambda _: Hunter(stamina_to_charge=-1), "stamina_to_charge must be a finite number from 0"),
        (lambda _: Command(dx=10**400), "dx must be a finite number"),
        (lambda _: Flock(("wool", "wool"), np.zeros((2, 2))), "name of their own"),
        (lambda _: Flock(("legs → value",), np.full((1, 1), -(2**63))), "genes must be numbers"),
        (lambda world: world.run(-1), "ticks must be a whole number"),
        (lambda world: world.run(1.5), "ticks must be a whole number"),
        (lambda world: world.run(1, "chasr"), "Did you mean chaser"),
        (lambda world: world.run(1, "chaser", player_away=True), "away"),
        (lambda world: world.step(Command(), hunter="chaser"), "not both"),
        (lambda world: world.hunter_command("cull"), "no wolf"),
        (lambda world: world.cull(-1), "count must be"),
        (lambda world: world.configure({"world.size": 9, "learning.rate": 0}), "world.size cannot change"),
        (lambda world: world.configure({"learning.rate": -1}), "learning.rate must be"),
        (lambda world: sim.World(world.config, seed=-1), "seed must be"),
        (lambda world: sim.World(world.config, seed=2**63), "seed must be"),
        (lambda world: sim.World(world.config).step(Command()), "without a player"),
        (lambda world: sim.World(world.config).run(1, "chaser"), "without a player"),
        (lambda world: sim.World(sim.preset("paper"), founders=world.flock()), "do not fit"),
        (
            lambda world: sim.World(world.config, founders=Flock(world.flock().genes, world.flock().genomes[:0])),
            "no sheep",
        ),
        (lambda world: Flock(world.flock().genes, np.zeros((2, 3))), "needs a row of"),
        (lambda world: genes_set_to(world, math.nan), "genes must be numbers"),
        (lambda world: genes_set_to(world, 2), "body genes"),
    ],
)
def test_misuse_is_refused_with_its_cause_and_changes_nothing(world, misuse, cause):
    before = world.state_hash(), world.config
    with pytest.raises(SkittishError, match=cause):
        misuse(world)
    assert (world.state_hash(), world.config) == before


def test_unbred_founders_are_the_shipped_ones_with_no_shared_taste_or_reward():
    bred, unbred = (founders_of(sim.preset("meadow", {"genes.founders": kind})) for kind in ("bred", "unbred"))
    taken = np.array([gene.startswith("taste") or gene.endswith("→ value") for gene in bred.genes])
    assert np.abs(bred.genomes[:, taken].mean(axis=0)).max() > 0.1
    assert unbred.genomes[:, taken].mean(axis=0) == pytest.approx(0, abs=1e-5)
    assert (unbred.genomes[:, ~taken] == bred.genomes[:, ~taken]).all()
