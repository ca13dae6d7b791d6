import json
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from unittest.mock import Mock

import numpy as np
import pytest

import sim
from sim.campaign.nights import Campaign
from sim.campaign.scripted import play
from sim.replay import Playback, Recorder, Recording, commands, verify, writer


def eventful(world, seen=None):
    """Every kind of move. `seen` collects the hash at some moments."""
    for number in range(300):
        world.substep(sim.Command(dx=np.sin(number / 9), dy=0.4, gait="run", bite=number % 3 == 0))
        if seen is not None and number % 70 == 0:
            seen[world.moment] = world.state_hash()
    world.substep(world.hunter_command("stalker"))
    world.run(130, "chaser")
    world.configure({"learning.rate": 0.1, "mating.merge": "random"})
    world.cull(3)
    world.run(40, player_away=True)
    world.step(hunter=sim.Hunter({"legs": 9}))
    world.run(20, "cull")
    world.substep()
    if seen is not None:
        seen[world.moment] = world.state_hash()


@pytest.fixture(params=["meadow", "paper"])
def recorded(request, tmp_path):
    world, seen = sim.World(sim.preset(request.param), seed=3, player=True), {}
    with Recorder(world, tmp_path / "a.replay"):
        eventful(world, seen)
    return world, tmp_path / "a.replay", seen


def edit(path, sql, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql, values).fetchall()


def test_recording_changes_nothing_and_the_file_reproduces(recorded):
    world, path, _ = recorded
    unrecorded = sim.World(sim.preset("meadow" if "wool" in world.founders.genes else "paper"), seed=3, player=True)
    eventful(unrecorded)
    assert verify(Recording(path)).state_hash() == world.state_hash() == unrecorded.state_hash()
    assert world.observers == []


def test_seeking_in_any_order_finds_the_world_as_it_was(recorded):
    _, path, seen = recorded
    playback = Playback(Recording(path), taking_notes=True)
    for moment in [*sorted(seen, reverse=True), *seen]:
        playback.seek(moment)
        assert playback.world.state_hash() == seen[moment]
    playback.seek(0)
    while playback.moment < playback.end:
        playback.advance(7)
    assert (playback.world.state_hash(), playback.diverged_by) == (seen[playback.end], None)


def test_the_history_ends_at_the_last_tick_and_its_books_balance(recorded):
    world, path, _ = recorded
    history = Recording(path).history
    assert (history["tick"][0], history["tick"][-1], history["sheep"][-1]) == (0, world.tick, world.population)
    dead = sum(history[cause] for cause in ("eaten", "starved", "old_age", "culled"))
    assert (history["sheep"] == history["sheep"][0] + history["births"] - dead).all()
    assert len(history.kills) == world.player.kills > 0


@pytest.mark.slow
def test_a_campaign_gives_back_one_command_for_each_sub_step_of_the_night(tmp_path):
    campaign = Campaign.begin(2, "gentle")
    with Recorder(campaign.world, tmp_path / "a.replay"):
        play(campaign, "chaser", dawns=1)
    pairs = [(world.moment, command) for world, command in commands(Recording(tmp_path / "a.replay"))]
    assert len(pairs) == campaign.night_seconds * campaign.substeps_per_second
    assert pairs[0] == (0, Campaign.begin(2).world.hunter_command("chaser"))


def test_other_rules_fail_to_verify_but_still_show_every_checkpoint(recorded, monkeypatch):
    world, path, _ = recorded
    real = sim.World.play
    monkeypatch.setattr(sim.World, "play", lambda self, substeps, by: real(self, substeps, None))
    with pytest.raises(sim.SkittishError, match="does not reproduce"):
        verify(Recording(path))
    playback = Playback(Recording(path))
    playback.advance(playback.end)
    assert playback.diverged_by is not None
    assert playback.world.state_hash() == world.state_hash()


def test_an_altered_command_is_found(recorded):
    _, path, _ = recorded
    part = json.loads(zlib.decompress(edit(path, "SELECT moves FROM parts WHERE number = 1")[0][0]))
    part["moves"][0][2] = [-127, -127, 1, 0]
    edit(path, "UPDATE parts SET moves = ? WHERE number = 1", zlib.compress(json.dumps(part).encode()))
    with pytest.raises(sim.SkittishError, match="does not reproduce"):
        verify(Recording(path))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(b""), "not a Skittish replay"),
        (lambda path: path.write_text("baa" * 99), "not a Skittish replay"),
        (lambda path: path.unlink(), "no such file"),
        (lambda path: edit(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: edit(path, "CREATE VIEW extra AS SELECT 1"), "tables"),
        (lambda path: edit(path, "DELETE FROM parts WHERE number = (SELECT max(number) FROM parts)"), "missing"),
        (lambda path: edit(path, "UPDATE parts SET moves = x'789c0102'"), "damaged"),
        (lambda path: edit(path, "UPDATE parts SET moves = 7"), "damaged"),
        (lambda path: edit(path, "UPDATE parts SET checkpoint = moves"), "damaged"),
        (lambda path: edit(path, "DELETE FROM story"), "no history"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, damage, message):
    world = sim.World(sim.preset("meadow"), seed=1)
    with Recorder(world, tmp_path / "a.replay"):
        world.run(5)
    damage(tmp_path / "a.replay")
    with pytest.raises(sim.SkittishError, match=message):
        verify(Recording(tmp_path / "a.replay"))


@pytest.mark.slow
def test_a_changed_byte_is_refused_or_changes_nothing(tmp_path):
    world, path = sim.World(sim.preset("meadow", {"sheep.initial": 5}), seed=1), tmp_path / "a.replay"
    with Recorder(world, path):
        world.run(5)
    whole, refused = path.read_bytes(), 0
    for place in [*range(0, 120, 2), *np.flatnonzero(np.frombuffer(whole, np.uint8))[::61].tolist()]:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x24]) + whole[place + 1 :])
        try:
            assert verify(Recording(path)).state_hash() == world.state_hash()
        except sim.SkittishError:
            refused += 1
    assert refused > 50


def test_ctrl_c_before_a_move_is_told_leaves_a_shorter_recording_that_reproduces(tmp_path, monkeypatch):
    world = sim.World(sim.preset("meadow"), seed=1)
    with Recorder(world, tmp_path / "a.replay"):
        world.run(120)
        monkeypatch.setattr(world.observers[0], "observe", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            world.step()
    assert 100 <= verify(Recording(tmp_path / "a.replay")).tick <= 120


def test_a_flushed_recording_can_be_read_while_it_goes_on(tmp_path):
    world = sim.World(sim.preset("meadow"), seed=1)
    with Recorder(world, tmp_path / "a.replay") as recorder:
        world.run(3)
        recorder.flush()
        assert verify(Recording(recorder.path)).state_hash() == world.state_hash()


def test_an_existing_file_is_never_overwritten(tmp_path):
    (tmp_path / "a.replay").write_text("mine")
    with pytest.raises(sim.SkittishError, match="exists"):
        Recorder(sim.World(sim.preset("meadow")), tmp_path / "a.replay")
    assert (tmp_path / "a.replay").read_text() == "mine"


def test_a_long_run_thins_its_checkpoints_history_and_ancestry(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "MOST_CHECKPOINTS", 6)
    world = sim.World(sim.preset("meadow"), seed=1, player=True)
    with Recorder(world, tmp_path / "a.replay"):
        world.run(6000, "stalker")
    recording = Recording(tmp_path / "a.replay")
    last, lineage = recording.checkpoint(max(recording.checkpoints))
    assert last.state_hash() == world.state_hash()
    assert 3 <= len(recording.checkpoints) <= 6
    assert 120 <= len(recording.history.rows) <= 241
    assert len(lineage.lives) < 1200 < world.births


CRASH = """
import os, sys, time, sim
from sim.replay import Recorder, recorder
recorder.SECONDS_BETWEEN_WRITES = 0.05
world = sim.World(sim.preset("meadow"), seed=1, player=True)
writing = Recorder(world, sys.argv[1])
for tick in range(30):
    world.step(hunter="chaser")
    time.sleep(0.01)
time.sleep(1)
os._exit(9)
"""


@pytest.mark.slow
def test_a_crash_loses_only_the_last_moments(tmp_path):
    assert subprocess.run([sys.executable, "-c", CRASH, tmp_path / "a.replay"]).returncode == 9
    assert 24 <= verify(Recording(tmp_path / "a.replay")).tick <= 30
