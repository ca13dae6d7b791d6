"""Stopping, saving and replaying on the moor, with moves and packs."""

import copy
from itertools import islice

import pytest

import sim
from sim import Command, Event
from sim.replay import Playback, Recorder, Recording, verify
from tests.engine.board import of_kind
from tests.engine.histories import EVENTFUL_MOOR, EVERY_MOVE, random_commands

BRAINS = {"compiled": {}, "torch": {"brain.hidden_layers": 1, "brain.hidden_units": 2}}


def eventful(more=None):
    return sim.World(sim.preset("moor", EVENTFUL_MOOR | (more or {})), seed=2, player=True)


@pytest.mark.parametrize("move", ["pounce", "howl", "sniff"])
def test_a_save_in_the_middle_of_a_move_equals_never_stopping(move, tmp_path):
    world = eventful({f"moves.{move}_ticks": 2, "player.reach": 0.1})
    world.play(3, [Command(), Command(dx=1, moves=[move])])
    assert world.pack["move_left"].tolist()[1] > 0
    world.save(tmp_path / "world")
    loaded = sim.World.load(tmp_path / "world")
    for command in islice(random_commands(1), 30):
        assert loaded.step([Command(), command]).tolist() == world.step([Command(), command]).tolist()
    assert loaded.state_hash() == world.state_hash()


@pytest.mark.slow
def test_a_pack_that_is_copied_at_any_moment_evolves_as_one_that_is_not():
    world, twin = eventful(), eventful()
    for _ in range(150):
        twin = copy.copy(twin)
        for each in (world, twin):
            each.play(17, EVERY_MOVE)
    assert (twin.state_hash(), twin.pack_hunters()) == (world.state_hash(), world.pack_hunters())
    assert world.pack["generation"].max() > 1


@pytest.mark.parametrize("brain", ["compiled", pytest.param("torch", marks=pytest.mark.slow)])
def test_a_replay_with_moves_and_packs_verifies_and_seeks(brain, tmp_path):
    world, unrecorded, moves = eventful(BRAINS[brain]), eventful(BRAINS[brain]), set()
    with Recorder(world, tmp_path / "replay"):
        for each in (world, unrecorded):
            for move in ("howl", "sniff", "pounce"):
                moves |= set(of_kind(each.step([Command(dx=1), Command(dy=1, moves=[move])]), Event.MOVE)["move"])
                each.play(30 * each.config.pace.substeps, Command() if move == "pounce" else [Command(), Command()])
            each.configure({"pack.size": 3, "sheep.barred": ["hide"], "player.moves": "howl, sniff"})
            middle = each.moment, each.state_hash()
            each.run(20, EVERY_MOVE)
    assert len(moves) == 3
    recording = Recording(tmp_path / "replay")
    assert verify(recording).state_hash() == world.state_hash() == unrecorded.state_hash()
    playback = Playback(recording)
    playback.seek(playback.end)
    assert (playback.world.state_hash(), len(playback.world.pack)) == (world.state_hash(), len(world.pack))
    playback.seek(middle[0])
    assert (playback.world.state_hash(), playback.diverged_by) == (middle[1], None)


@pytest.mark.slow
def test_sheep_with_a_torch_brain_breed_take_fright_and_keep_to_what_is_not_barred():
    world = eventful(BRAINS["torch"] | {"sheep.barred": ["stand"], "learning.exploration": 0.2})
    done = {action for _ in range(60) for action in (world.step(hunter="chaser"), world.sheep)[1]["action"].tolist()}
    assert {sim.Action(action).name.lower() for action in done} == {*world.config.sheep.behaviours} - {"stand"}
    assert world.births > 0
    assert (world.flock(learned=True).genomes != world.flock().genomes).any()
