"""Damages the sample of each stored format at random, then opens and uses it.

An accident must be refused or change nothing. An edit with sound checksums must be refused or be usable. It is meant to
run under NUMBA_BOUNDSCHECK=1, as `python -m tests.fuzz_files ROUNDS [FIRST_SEED [NAME]]`.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sim
from sim import lab, shadow
from sim.lab import results_db
from sim.replay import Playback, Recorder, Recording, commands, verify
from tests import damage
from tests.engine.fuzz import assert_finite
from tests.engine.histories import EVERY_MOVE
from tests.fuzzing import Target, fuzz
from tests.samples.make import FOLDER, FORMATS, small

STORED = [
    FOLDER / f"{name}-{kind.version}{suffix}"
    for suffix, kind in FORMATS.items()
    for name in kind.names
    if name != "paper"
]
HOSTED = ["hosted.world", "hosted.replay"]
SAMPLES = [*STORED, *HOSTED]
LEVEL = ["....#.......", ".**.#...~~..", ".**.....~~..", "....#.......", "....#..**...", "............"]
REPORT_EVERY = 10  # Drawing a report takes most of a second.


def played_on(world, hunter="chaser"):
    world.step(hunter=hunter if world.player else "cull")
    world.run(8)
    assert_finite(world)
    return world.summary() | {"seconds": 0}, world.config


def use_world(path, _seed):
    return played_on(sim.World.load(path))


def use_flock(path, _seed):
    return played_on(sim.World(small("meadow"), 1, True, sim.Flock.load(path)))


def use_shadow(path, _seed):
    hunter = shadow.load(path)
    return hunter, [played_on(sim.World(small(preset), 1, True), hunter) for preset in ("meadow", "moor")]


def use_replay(path, _seed):
    recording = Recording(path)
    playback, history = Playback(recording, taking_notes=True), recording.history
    for moment in (playback.end // 2, playback.end):
        playback.seek(moment)
        playback.tracker.lineage.lines_of(playback.world.sheep["id"])
    story = history.until(playback.world.tick).story_of_lines(), repr(history.table())
    return story, len([*commands(recording)]), verify(recording).state_hash()


def use_results(path, seed):
    results = lab.Results(path.parent)
    results.export()
    if seed % REPORT_EVERY == 0:
        lab.write_report(results)
    return {file.name: file.read_bytes() for file in path.parent.iterdir() if file.suffix in (".csv", ".json")}


USES = {".world": use_world, ".flock": use_flock, ".shadow": use_shadow, ".replay": use_replay, ".sqlite": use_results}


def write_hosted(folder):
    """A world with a map, a host's own gene and an evolving pack, and a replay of every call that a host can make."""
    settings = {"terrain.map": LEVEL, "sheep.initial": 12, "body.own.armour": 0.5, "pack.size": 2, "pack.evolves": True}
    world = sim.World(sim.preset("moor", settings), seed=1, player=True)
    with Recorder(world, folder / "hosted.replay"):
        world.run(3, EVERY_MOVE)
        world.place_threats([(1, 1, 4), (6, 5)])
        world.place_wolf(2, 4, 1)
        world.spawn(7, 3, like=world.sheep["id"][0], genes={"armour": 1}, ram=True)
        world.damage(world.sheep["id"][1], 5, (3, 3))
        world.kill(world.sheep["id"][2])
        world.step([sim.Command(dx=1, moves=["howl"]), sim.Command(dy=1, gait="run")])
        world.configure({"body.own.armour": 1})
        world.substep(world.hunter_command("stalker"))
    world.save(folder / "hosted.world")


def target_of(path):
    name = results_db.FILE_NAME if path.suffix == ".sqlite" else path.name
    edit = damage.edit_database if path.suffix in (".replay", ".sqlite") else damage.edit_npz
    return Target(name, path.read_bytes(), USES[path.suffix], edit)


def main(*arguments):
    with TemporaryDirectory() as folder:
        write_hosted(Path(folder))
        fuzz([target_of(path) for path in (*STORED, *(Path(folder) / name for name in HOSTED))], *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
