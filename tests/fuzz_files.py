"""Damages the sample of each stored format at random, then opens and uses it.

An accident must be refused or change nothing. An edit with sound checksums must be refused or be usable. It is meant to
run under NUMBA_BOUNDSCHECK=1, as `python -m tests.fuzz_files ROUNDS [FIRST_SEED]`.
"""

import shutil
import sys
import traceback
import warnings
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import sim
from sim import lab, shadow
from sim.lab import results_db
from sim.replay import Playback, Recording, commands, verify
from tests import damage
from tests.engine.fuzz import assert_finite
from tests.samples.make import FOLDER, FORMATS, small

SAMPLES = [
    FOLDER / f"{name}-{kind.version}{suffix}"
    for suffix, kind in FORMATS.items()
    for name in kind.names
    if name != "paper"
]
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


@contextmanager
def copy_of_sample(sample):
    suffix = sample.suffix
    with TemporaryDirectory() as folder:
        yield Path(shutil.copy(sample, Path(folder) / (results_db.FILE_NAME if suffix == ".sqlite" else sample.name)))


@cache
def undamaged(sample):
    with copy_of_sample(sample) as path:
        return USES[sample.suffix](path, 1)


def outcome(sample, seed, *, edited):
    """Return what became of one damaged copy."""
    random, suffix = np.random.default_rng(seed), sample.suffix
    with copy_of_sample(sample) as path:
        if edited and suffix in (".replay", ".sqlite"):
            damage.edit_database(random, path)
        else:
            path.write_bytes((damage.edited_npz if edited else damage.by_accident)(random, path.read_bytes()))
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                result = USES[suffix](path, seed)
        except sim.SkittishError:
            return "refused"
        except Exception:
            print(f"{sample.name}, seed {seed}:", traceback.format_exc(-3), file=sys.stderr)
            return "crashed"
    if result == undamaged(sample):
        return "same"
    if not edited:
        print(f"{sample.name}, seed {seed}: an accident changed the result", file=sys.stderr)
    return "taken as edited" if edited else "wrong"


def main(rounds, first_seed=0):
    total = Counter()
    for sample in SAMPLES:
        for edited in (False, True):
            counts = Counter(outcome(sample, seed, edited=edited) for seed in range(first_seed, first_seed + rounds))
            print(sample.name, "edited" if edited else "by accident", dict(counts), flush=True)
            assert counts["refused"]
            total += counts
    assert total["crashed"] == total["wrong"] == 0


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
