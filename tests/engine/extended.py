"""Checks the recipes of docs/extending.md on a copy of `sim` that has them, and prints what they must not change."""

import csv
import hashlib
import json
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import sim
import sim.envs
from sim.cli.app import app, launch
from sim.model import settings
from sim.model.terms import MOVES
from sim.replay import Recorder, Recording, verify
from tests.engine import histories, pinned
from tests.engine.moor.board import BEHAVIOURS, SENSES, Moor
from tests.samples import make, mid_play

NEW = {
    "body.genes": ["wool", "legs", "ears", "horns", "fat"],
    "sheep.behaviours": [*BEHAVIOURS, "dodge"],
    "senses.inputs": [f"{SENSES} + exposed"],
    "player.moves": ["sidestep"],
}


def observations(name):
    with warnings.catch_warnings(action="ignore"):  # Gymnasium calls any version but the last out of date.
        env = gymnasium.make(name)
    digest = hashlib.sha256(str([env.observation_space, env.action_space]).encode())
    env.reset(seed=1)
    for _ in range(20):
        seen = env.step(np.ones(env.action_space.shape, np.float32))[0]
        digest.update(b"".join(seen[part].tobytes() for part in sorted(seen)))
    return digest.hexdigest()


def played_on(path):
    world = sim.World.load(path)
    world.run(10, "stalker")
    return world.state_hash()


def untouched():
    saves = [path for path in sorted(mid_play.FOLDER.glob("*/*")) if path.stem in ("paper", "poster", "meadow")]
    return {
        "pinned": {name: pinned.history(name) for name in ("paper", "poster", "meadow", "meadow with wolves")},
        "moor": histories.history("moor with an evolving pack"),
        "saves": [*map(mid_play.future_of, saves), *map(played_on, sorted(make.FOLDER.glob("*.world")))],
        "observations": [observations(f"Skittish/Wolf-v{version}") for version in (0, 1)],
    }


def check_the_rules():
    for fat, sprint, upkeep in ((0, 1, 1), (1, 0.5, 0.5)):
        costs = {"sheep": {"living_cost": 1, "move_cost": 0}, "body.upkeep": 0}
        board = Moor(". . .\n. . .\n@ . ^", NEW, costs, sheep=[{"does": "dodge", "genes": {"fat": fat}}])
        board.step()
        assert (board.did(), board.place(), board.sheep()["energy"]) == ("dodge", (2, 2 - sprint), 40 - upkeep)
        assert board.senses()["exposed"] == 1
    (event,) = board.step(command=sim.Command(moves=["sidestep"]))
    assert (MOVES[event["move"]], board.world.player.y) == ("sidestep", pytest.approx(4))


def check_the_names(world):
    events = world.cull(3)
    assert events["fat"].all()
    assert events["dodging"].all()
    with Recorder(world, "new.replay"):
        world.run(30, sim.Hunter(appetite={"dodging": 5}, moves={"sidestep": 5}))
        world.play(300, sim.Command())
        world.substep(sim.Command(moves=["sidestep"]))
    world.save("new.world")
    loaded = sim.World.load("new.world")
    assert loaded.state_hash() == verify(Recording("new.replay")).state_hash() == world.state_hash()
    recording = Recording("new.replay")
    assert {"fat", "dodging"} <= {*recording.history.columns} & {*recording.history.kill_columns}
    assert loaded.flock()["fat"].tolist() == world.sheep["fat"].tolist()
    assert "making sidestep" in loaded.snapshot()[1]["player"].dtype.names

    before = sim.World(sim.preset("moor"), seed=1).flock()
    assert not sim.World(world.config, seed=1, founders=before).sheep["fat"].any()

    Path("new.toml").write_text(settings.as_toml(world.config), encoding="utf-8")
    records = ("series", "genetics")
    command = f"run --config new.toml --seed 1 --ticks 60 --hunter chaser --record {','.join(records)} --out out"
    with pytest.raises(SystemExit, match="0"):
        launch(app, command.split())
    for record in records:
        with Path(f"out/{record}.csv").open(encoding="utf-8-sig") as file:
            columns = " ".join(next(csv.reader(file)))
        assert "fat" in columns, (record, columns)
        assert "dodging" in columns, (record, columns)


if __name__ == "__main__":
    example = {}
    exec(Path("example.py").read_text(encoding="utf-8"), example)
    check_the_rules()
    check_the_names(example["world"])
    print(json.dumps(untouched()))
