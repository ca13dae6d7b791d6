"""Writes a sample of each stored format in its present version: `python -m tests.samples.make`.

Samples of earlier versions stay, since they must keep opening.
"""

import json
from pathlib import Path

import sim
from sim import flock, world
from sim.replay import Recorder, Recording, encoding

FOLDER = Path(__file__).parent
SMALL = {"world.size": 12, "sheep.initial": 8, "wolves.initial": 1, "mating.profile": "decoy"}


def facts_of_world(sample):
    summary = sample.summary()
    sheep = sample.sheep[["id", "x", "y", "energy", "age", "generation"]].tolist()
    player = [float(sample.player[field]) for field in ("x", "y", "stamina", "kills")]
    facts = {name: summary[name] for name in ("seed", "ticks", "wolves", "births", "deaths")}
    return json.loads(json.dumps(facts | {"sheep": sheep, "player": player, "phase": sample.phase}))


def facts_of_flock(sample):
    return {gene: sample[gene].tolist() for gene in (sample.genes[0], sample.genes[-1])}


FORMATS = {".world": (sim.World, facts_of_world), ".flock": (sim.Flock, facts_of_flock)}


def write(sample, name):
    """Save a sample, and beside it what must be found in it."""
    path = FOLDER / name
    sample.save(path)
    _, facts = FORMATS[path.suffix]
    Path(f"{path}.json").write_text(json.dumps(facts(sample)) + "\n")


def facts_of_replay(path):
    """What must be found in a replay whatever the rules have become."""
    recording = Recording(path)
    checkpoints = [facts_of_world(recording.checkpoint(moves)[0]) for moves in recording.checkpoints]
    return {"moves": len(recording.moves), "sheep": recording.history["sheep"].tolist(), "checkpoints": checkpoints}


def write_replay():
    path = FOLDER / f"meadow-{encoding.FORMAT_VERSION}.replay"
    path.unlink(missing_ok=True)
    sample = sim.World(sim.preset("meadow", SMALL), seed=1, player=True)
    with Recorder(sample, path, "Sample"):
        sample.substep(sample.hunter_command("chaser"))
        sample.run(8, "stalker")
        sample.configure({"learning.rate": 0})
        sample.cull(1)
        sample.run(4, player_away=True)
    Path(f"{path}.json").write_text(json.dumps(facts_of_replay(path)) + "\n")


def main():
    write_replay()
    for preset in ("paper", "meadow"):
        sample = sim.World(sim.preset(preset, SMALL), seed=1, player=True)
        sample.run(20, "chaser")
        sample.substep(sim.Command(dx=1, gait="run"))
        write(sample, f"{preset}-{world.FORMAT_VERSION}.world")
        write(sample.flock(), f"{preset}-{flock.FORMAT_VERSION}.flock")


if __name__ == "__main__":
    main()
