"""Plays moors of random settings, maps and packs, among a host's calls, and checks what must always hold.

It is meant to run under NUMBA_BOUNDSCHECK=1, as `python -m tests.fuzz_moor WORLDS [FIRST_SEED]`.
"""

import faulthandler
import sys
import traceback
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import sim
from sim.model import maps, settings
from sim.replay import Recorder, Recording, verify
from sim.study.series import series_row
from sim.world.flock import check_founding
from tests.engine import fuzz
from tests.engine.board import misplace_a_sheep
from tests.engine.histories import EVENTFUL_MOOR, random_commands
from tests.fuzzing import HANG_SECONDS

KEYS = [key for key in fuzz.KEYS if not key.startswith("brain.") and key not in ("sheep.moves", maps.KEY)]
OPERATIONS = 24
RECORDED_SHARE = 0.1


def random_config(random):
    chosen = EVENTFUL_MOOR | {"pack.size": random.integers(1, 7), "pack.most": 8, "pack.evolves": random.random() < 0.5}
    if random.integers(2):
        ground = random.choice(4, random.integers(2, random.choice([5, 40]), 2), p=random.dirichlet([4, 1, 1, 1]))
        ground.flat[random.choice(ground.size, 2, replace=False)] = sim.Ground.OPEN
        flock = random.integers(1, 1 + min((ground < sim.Ground.ROCK).sum() // 2, 120))
        chosen |= {maps.KEY: ground, "sheep.initial": flock}
        del chosen["world.size"]
    config = sim.preset("moor", chosen)
    for key in random.permutation(KEYS)[: random.choice([0, 3, 10, 30, 100])].tolist():
        with suppress(sim.SkittishError):  # It disagrees with another setting.
            changed = settings.changed(config, {key: fuzz.random_value(random, key)})
            check_founding(changed, None)
            config = changed
    return config


def hosts_call(random, world):
    """Most of its places are where a sheep stands, or at the edge of that tile."""
    sheep, pack = random.choice(world.sheep), world.config.pack.size
    x, y = (np.round([sheep["x"], sheep["y"]]) + random.choice([0, -0.5, 0.5, 0.4999999, 0.2, 3], 2)).tolist()
    genes = {gene: random.choice([0, 1]) for gene in fuzz.some_of(random, world.config.body.all_genes)}
    calls = [
        lambda world: world.place_wolf(x, y, sheep["id"] % pack),
        lambda world: world.place_threats([(x, y, sheep["id"] % 9)] * (sheep["id"] % 4)),
        lambda world: world.spawn(x, y, genes=genes, ram=bool(sheep["ram"])),
        lambda world: world.spawn(x, y, like=sheep["id"]),
        lambda world: world.kill(sheep["id"], (x, y) if genes else None),
        lambda world: world.damage(sheep["id"], 30, (x, y)),
    ]
    call = calls[random.integers(len(calls))]

    def unless_refused(world):
        before = world.state_hash()
        try:
            return call(world)
        except sim.SkittishError:
            assert world.state_hash() == before
            return None

    return unless_refused


def random_operation(random, commands, world):
    hunter, ticks = fuzz.random_hunter(random), random.integers(1, 30)
    kind = random.integers(4)
    if kind == 0:
        return lambda world: world.run(ticks, hunter)
    return hosts_call(random, world) if kind == 1 else fuzz.random_operation(random, commands)


def assert_all_stand_on_ground(world):
    ground = world.terrain
    for name, animals in (("sheep", world.sheep), ("pack", world.pack), ("wolves", world.wolves)):
        rows, columns = (np.floor(animals[axis].astype(float) + 0.5).astype(int) % len(ground) for axis in "yx")
        assert (ground[rows, columns] < sim.Ground.ROCK).all(), name


def play(seed, folder):
    """Play a world while its twin is saved, loaded and read at random moments."""
    random, commands = np.random.default_rng(seed), random_commands(seed)
    config, recorded = random_config(random), random.random() < RECORDED_SHARE
    world, twin = (sim.World(config, seed, player=True) for _ in range(2))
    with Recorder(world, folder / f"{seed}.replay") if recorded else nullcontext():
        for _ in range(OPERATIONS):
            if world.extinct or max(world.population, len(world.wolves)) > fuzz.CROWD:
                break
            operation = random_operation(random, commands, world)
            fuzz.assert_same_events(operation(world), operation(twin), in_torch=False)
            assert_all_stand_on_ground(world)
            if random.integers(12) == 0:
                twin = fuzz.reloaded(twin, folder / "twin.world")
                twin.take_notes()
                twin.sheep_in_sight(3, ["wool"])
                series_row(twin, twin.sheep, learned=True)
    fuzz.assert_finite(world)
    assert fuzz.reloaded(twin, folder / "twin.world").state_hash() == world.state_hash()
    if recorded:
        assert verify(Recording(folder / f"{seed}.replay")).state_hash() == world.state_hash()
    met = {"maps": bool(config.terrain.map), "replays": recorded, "cubs": (world.pack["generation"] > 1).any()}
    return {"sheep-steps": world.summary()["sheep_steps"]} | {kind: int(count) for kind, count in met.items()}


def main(worlds, first_seed=0):
    world, counts = sim.World(sim.preset("paper"), 1), Counter()
    misplace_a_sheep(world)
    with pytest.raises(IndexError):  # Or bounds are not being checked.
        world.step()
    for seed in range(first_seed, first_seed + worlds):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        with TemporaryDirectory() as folder:
            try:
                counts.update(play(seed, Path(folder)))
            except Exception:
                print(f"Seed {seed}:", traceback.format_exc(-3), file=sys.stderr, flush=True)
                counts["failed"] += 1
    faulthandler.cancel_dump_traceback_later()
    print(dict(counts))
    assert "failed" not in counts
    assert min(counts.values()) > 0


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
