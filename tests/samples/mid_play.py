"""Files that a release wrote in the middle of play, and how that release went on from each.

`python tests/samples/mid_play.py RELEASE`, with that release's `sim` on the path, writes them into `mid-play/RELEASE`.
It uses only what 0.1.0 has.
"""

import json
import sys
from pathlib import Path

import sim
import sim.shadow
from sim.replay import Recorder, Recording, verify

FOLDER = Path(__file__).parent / "mid-play"
SMALL = {"world.size": 14, "sheep.initial": 12}
DEEP = {"sheep.initial": 5, "brain.hidden_layers": 1, "brain.hidden_units": 1}
WORLDS = {
    "paper": ("paper", SMALL),
    "poster": ("poster", SMALL | {"mating.shows": "learning", "mating.profile": "blind"}),
    "meadow": ("meadow", SMALL | {"wolves.initial": 1}),
    "torch-paper": ("paper", SMALL | DEEP | {"senses.set": "directions", "sheep.moves": "compass"}),
    "torch-meadow": ("meadow", SMALL | DEEP),
}


def shadow():
    return sim.shadow.load(FOLDER.parent / "light-eater-1.shadow")


def play(world, hunter):
    """It ends part of the way through a tick, and a hunter has glances that it has yet to act on."""
    world.run(6, hunter)
    world.step(sim.Command(dx=1, gait="run", bite=True))
    world.configure({"learning.rate": 0.02})
    for _ in range(5):
        world.substep(world.hunter_command(hunter))


def outline(world):
    """Not the hash, since torch may round differently on another computer."""
    return [world.sheep[["id", "x", "y"]].tolist(), float(world.player.x), int(world.player.kills)]


def future_of(path):
    if path.suffix == ".flock":
        world = sim.World(sim.preset(*WORLDS[path.stem]), seed=2, player=True, founders=sim.Flock.load(path))
    else:
        world = sim.World.load(path) if path.suffix == ".world" else verify(Recording(path))
    future = [world.state_hash()]
    for hunter in ("shepherd", shadow(), "cull"):
        play(world, hunter) if hunter != "cull" else world.run(10, hunter)
        future.append(outline(world) if world.config.brain.hidden_layers else world.state_hash())
    assert not world.extinct
    return json.loads(json.dumps(future))


def main(release):
    folder = FOLDER / release
    folder.mkdir(parents=True)
    for name, settings in WORLDS.items():
        world = sim.World(sim.preset(*settings), seed=3, player=True)
        play(world, "shepherd")
        world.save(folder / f"{name}.world")
        if name in ("meadow", "torch-meadow"):
            world.flock().save(folder / f"{name}.flock")
        if name in ("meadow", "paper"):
            with Recorder(world, folder / f"{name}.replay"):
                play(world, shadow() if name == "meadow" else sim.Hunter({"wariness": 3}, charge_from=2))
                world.cull(1)
                world.configure({"grass.energy": 9})
    futures = {path.name: future_of(path) for path in sorted(folder.iterdir())}
    (folder / "futures.json").write_text(json.dumps(futures) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
