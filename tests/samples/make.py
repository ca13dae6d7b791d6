"""Writes a sample of each stored format in its present version: `python -m tests.samples.make [FOLDER]`.

Beside each goes a JSON file of what must be found in it, whatever the rules become. A sample that is already there
stays as it is, since it must keep opening.
"""

import json
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import sim
from sim import lab, shadow
from sim.lab import results_db
from sim.replay import Recorder, Recording, encoding
from sim.shadow.clumsy import night
from sim.shadow.learning import learn
from sim.world import flock, world

FOLDER = Path(__file__).parent
SMALL = {"world.size": 12, "sheep.initial": 8, "wolves.initial": 1, "mating.profile": "decoy"}
SMALL_MOOR = {"world.size": 20, "sheep.initial": 12, "terrain.patch_radius": 1, "pack.size": 2, "pack.evolves": True}
PLAN = {
    "name": "Sample",
    "trials": 2,
    "max_ticks": 60,
    "records": ["series"],
    "set": {"world.size": 15, "sheep.initial": 12},
    "vary": {"mating.merge": ["random", "euclidean"]},
    "outcomes": ["final.wariness", "eaten@30", {"flock": lambda world: world.population}],
    "schedule": [{"at": 20, "hunter": {"cull_like": "chaser"}}, {"every": 25, "set": {"grass.energy": 15}}],
    "sample": {"points": 2, "ranges": {"learning.rate": {"log": [0.01, 0.1]}}},
    "claims": [{"says": "Some are born", "outcome": "births", "value": {"min": 1}}],
}


def small(preset):
    return sim.preset(preset, SMALL | (SMALL_MOOR if preset == "moor" else {}))


def played(preset):
    sample = sim.World(small(preset), seed=1, player=True)
    sample.run(20, "chaser")
    sample.substep(sim.Command(dx=1, gait="run", moves=["sniff"]))
    return sample


def write_replay(preset, path):
    sample = sim.World(small(preset), seed=1, player=True)
    with Recorder(sample, path, "Sample"):
        sample.substep(sample.hunter_command("chaser"))
        sample.run(8, "stalker")
        sample.configure({"learning.rate": 0})
        sample.cull(1)
        sample.run(4, player_away=True)


def write_shadow(teacher, path):
    style = replace(sim.HUNTERS[teacher], moves={"pounce": 2, "howl": 8}, hesitation={"howl": 3})
    shadow.save(learn([night(sim.World(sim.preset("moor"), seed=1, player=True), style)]), path)


def write_experiment(_name, path):
    with TemporaryDirectory() as name:
        folder = Path(name)
        played("paper").flock().save(folder / "founders")
        lab.experiment(PLAN | {"founders": folder / "founders"}, folder, workers=1)
        shutil.copy(folder / results_db.FILE_NAME, path)


def facts_of_world(sample):
    summary = sample.summary()
    sheep = sample.sheep[["id", "x", "y", "energy", "age", "generation"]].tolist()
    player = [float(sample.player[field]) for field in ("x", "y", "stamina", "kills")]
    facts = {name: summary[name] for name in ("seed", "ticks", "wolves", "births", "deaths")}
    if sample.config.sheep.roam:
        facts["ground"] = np.bincount(sample.terrain.ravel()).tolist()
        facts["pack"] = [[hunter.charge_from, hunter.flank] for hunter in sample.pack_hunters()]
        facts["rams"] = int(sample.sheep["ram"].sum())
    return facts | {"sheep": sheep, "player": player, "phase": sample.phase}


def facts_of_flock(sample):
    return {gene: sample[gene].tolist() for gene in (sample.genes[0], sample.genes[-1])}


def facts_of_shadow(sample):
    facts = {"appetite": sample.appetite, "reaction_seconds": sample.reaction_seconds}
    if sample.pursuit:
        return facts | {"first_unit": sample.pursuit[0]}
    return facts | {name: getattr(sample, name) for name in ("charge_from", "moves", "hesitation", "pauses", "flank")}


def facts_of_replay(sample):
    checkpoints = [facts_of_world(sample.checkpoint(moves)[0]) for moves in sample.checkpoints]
    return {"moves": len(sample.moves), "sheep": sample.history["sheep"].tolist(), "checkpoints": checkpoints}


def facts_of_experiment(path):
    with TemporaryDirectory() as folder:
        shutil.copy(path, Path(folder) / results_db.FILE_NAME)
        results = lab.Results(folder)
        trials = {name: results.trials[name].tolist() for name in ("condition", "seed", "survival_ticks", "censored")}
        founders = facts_of_flock(results.plan.conditions[0].founders)
        return trials | {"sheep": results.table("series")["sheep"].tolist(), "founders": founders}


class Format(NamedTuple):
    version: int
    names: tuple[str, ...]
    write: Callable  # From a name and a path.
    facts: Callable  # From a path.


FORMATS = {
    ".world": Format(
        world.FORMAT_VERSION,
        ("paper", "meadow", "moor"),
        lambda preset, path: played(preset).save(path),
        lambda path: facts_of_world(sim.World.load(path)),
    ),
    ".flock": Format(
        flock.FORMAT_VERSION,
        ("paper", "meadow"),
        lambda preset, path: played(preset).flock().save(path),
        lambda path: facts_of_flock(sim.Flock.load(path)),
    ),
    ".shadow": Format(
        shadow.files.FORMAT_VERSION, ("light-eater",), write_shadow, lambda path: facts_of_shadow(shadow.load(path))
    ),
    ".replay": Format(
        encoding.FORMAT_VERSION, ("meadow",), write_replay, lambda path: facts_of_replay(Recording(path))
    ),
    ".sqlite": Format(results_db.FORMAT_VERSION, ("experiment",), write_experiment, facts_of_experiment),
}


def facts_in(path):
    return json.dumps(FORMATS[path.suffix].facts(path)) + "\n"


def main(folder=FOLDER):
    for suffix, kind in FORMATS.items():
        for name in kind.names:
            path = Path(folder) / f"{name}-{kind.version}{suffix}"
            if not path.exists():
                kind.write(name, path)
                Path(f"{path}.json").write_text(facts_in(path), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
