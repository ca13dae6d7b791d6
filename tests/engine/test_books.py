"""The flock, the counts and the events tell one story."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim import PLAYER, Cause, Event
from tests.engine.board import Board, of_kind


@pytest.mark.slow
@settings(max_examples=40)
@given(
    preset=st.sampled_from(["paper", "poster", "meadow"]),
    size=st.integers(3, 30),
    sheep=st.integers(1, 80),
    wolves=st.integers(0, 12),
    lifespan=st.sampled_from([15, 400]),
    hunter=st.sampled_from([None, "chaser", "cull"]),
    seed=st.integers(0, 2**63 - 1),
)
def test_births_less_deaths_are_the_change_in_the_flock(preset, size, sheep, wolves, lifespan, hunter, seed):
    overrides = {"world.size": size, "sheep.initial": sheep, "wolves.initial": wolves, "sheep.lifespan": lifespan}
    world = sim.World(sim.preset(preset, overrides), seed, player=True)
    living, ever, deaths, kills = set(range(sheep)), set(range(sheep)), Counter(), 0
    for _ in range(60):
        for event in world.step(hunter=hunter):
            if event["kind"] == Event.BIRTH:
                assert {event["mother"], event["father"]} <= living
                assert event["id"] not in ever
                living.add(event["id"])
                ever.add(event["id"])
            elif event["kind"] == Event.DEATH:
                living.remove(event["id"])
                deaths[Cause(event["cause"]).name.lower()] += 1
                kills += event["other"] == PLAYER
        flock = world.sheep
        assert sorted(flock["id"].tolist()) == sorted(living)
        assert (world.population, len(world.flock()), world.extinct) == (len(living), len(living), not living)
        assert ((flock["energy"] > 0) & (flock["energy"] <= world.config.sheep.max_energy)).all()
    summary = world.summary()
    assert (summary["births"], Counter(summary["deaths"]), world.player.kills) == (len(ever) - sheep, deaths, kills)


def test_steps_count_every_turn_taken():
    world = sim.World(sim.preset("paper"), seed=1)
    ages_at_death = sum(of_kind(world.step(), Event.DEATH)["age"].sum() for _ in range(300))
    assert world.summary()["sheep_steps"] == ages_at_death + world.sheep["age"].sum()


@pytest.mark.parametrize("count", [50, 3000])
def test_no_birth_is_dropped_when_the_whole_flock_lambs_in_every_tick(count):
    sheep = [{"x": number % 60, "y": number // 60, "energy": 100} for number in range(count)]
    board = Board("", {"mating.cost": 1, "mating.min_energy": 1, "genes.weight_mutation": 0}, size=60, sheep=sheep)
    assert len(of_kind(board.step(5), Event.BIRTH)) == 5 * count
    assert board.world.population == 6 * count


def test_no_cub_is_dropped_when_the_whole_pack_breeds_in_every_tick():
    rules = {"wolves.breed_energy": 1, "wolves.cub_energy": 1, "wolves.move_cost": 0}
    board = Board("^", rules, size=61, wolves=[{"x": 30, "y": 30}] * 100)
    board.world.run(10)
    assert sorted(board.world.wolves["id"].tolist()) == list(range(1100))
