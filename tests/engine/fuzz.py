"""Plays random commands in worlds of random valid settings, the extremes among them.

It is meant to run under NUMBA_BOUNDSCHECK=1, as `python -m tests.engine.fuzz WORLDS [FIRST_SEED]`.
"""

import sys
from collections import Counter
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import sim
from sim.model import settings
from sim.model.commands import MAX_PURSUIT_UNITS, MAX_REACTION_SECONDS, MAX_WEIGHT, PURSUIT_WIDTH
from sim.model.config import MAX_SIZE
from sim.model.fields import Names
from sim.model.genome import layout_of
from sim.model.networks import MAX_INSTINCT
from sim.model.tables.senses import SENSE_TABLE
from sim.model.terms import BODY_GENES, HABITS, MOVES
from sim.world.flock import MAX_GENE, check_founding
from tests.engine.board import arrays_of, misplace_a_sheep
from tests.engine.histories import WORLDS, random_commands

KEYS = [key for key in settings.SETTINGS if key != "brain.device"]
LISTS = [key for key in KEYS if settings.SETTINGS[key].annotation == Names]
AFFORDABLE = {"world.size": 140, "sheep.initial": 120, "wolves.initial": 400, "brain.hidden_units": 3}
AFFORDABLE |= {"pack.size": 12, "pack.most": 12}
STARTS = ("paper", "poster", "meadow", "tiles with more senses", "moor", "moor with an evolving pack")
TORCH_SHARE = 0.1  # Its ticks cost a hundred times as much.
CROWD = 1000  # Some settings double the flock in every tick.
OPERATIONS = 40


def some_of(random, names, most=100):
    return random.permutation(list(names))[: random.integers(min(len(names), most) + 1)].tolist()


def random_names(random, key):
    """Those for sheep on tiles or for sheep that roam. The settings refuse a list that is for the other kind."""
    roam = bool(random.integers(2))
    behaviours = list(dict.fromkeys(action.listed_as for action in sim.Action if action.on_tiles != roam))
    senses = [row.name for row in SENSE_TABLE.values() if row.suits != ("tiles" if roam else "free")]
    plain = [sense for sense in senses if not SENSE_TABLE[sense].directional]
    if key == "senses.inputs":
        first, *rest = random.permutation(plain).tolist()[: random.choice([2, 8, 100])]
        entries = [first, *(f"{' + '.join(some_of(random, ['value', *behaviours]))}: {sense}" for sense in rest)]
        return entries + [f"move: {sense}" for sense in some_of(random, sorted({*senses} - {*plain}))] * (
            random.random() < 0.3
        )
    if key == "terrain.map":
        return random.choice(4, random.integers(2, 30, 2), p=[0.7, 0.1, 0.1, 0.1]).tolist()
    if key == "body.own":
        return [f"own{number}: {random.choice([0, 1, 10])}" for number in range(random.choice([1, 5, 16]))]
    if key == "genes.instincts":
        weights = random.choice([-MAX_INSTINCT, 1, MAX_INSTINCT], 3)
        return [f"{random.choice(behaviours)}: {random.choice(senses)} {weight}" for weight in weights]
    return some_of(random, {"body.genes": BODY_GENES, "player.moves": MOVES}.get(key, behaviours))


def random_value(random, key):
    field = settings.SETTINGS[key]
    if key == "brain.network":
        return str(random.choice(["auto", "mlp"]))
    if field.annotation == Names:
        return random_names(random, key)
    if field.annotation is bool:
        return bool(random.integers(2))
    if issubclass(field.annotation, StrEnum):
        return str(random.choice(list(field.annotation)))
    low, high = field.metadata[0].ge, AFFORDABLE.get(key, field.metadata[1].le)
    modest = min(low + random.exponential(1 + field.default), high)
    return field.annotation(random.choice([low, high, modest, random.uniform(low, high)]))


def random_config(random):
    config = sim.preset(*WORLDS[random.choice(STARTS)])
    brain = [key for key in KEYS if key.startswith("brain.")]
    keys = random.permutation([key for key in KEYS if key not in brain])[: random.choice([3, 10, 30, 1000])]
    for key in [
        *brain * (random.random() < TORCH_SHARE),
        *keys.tolist(),
        *some_of(random, LISTS * 2),
        *random.choice(list(AFFORDABLE), 2).tolist(),
    ]:
        with suppress(sim.SkittishError):  # It disagrees with another setting, or with the founders.
            changed = settings.changed(config, {key: random_value(random, key)})
            check_founding(changed, None)
            config = changed
    return config


def random_hunter(random):
    """A scripted one, or a shadow or a script with any numbers that are allowed."""
    if random.integers(2):
        return str(random.choice([*sim.HUNTERS, "cull"]))
    size, units = random.choice([1, MAX_WEIGHT]), random.choice([0, 1, MAX_PURSUIT_UNITS])
    return sim.Hunter(
        {trait: random.uniform(-size, size) for trait in random.choice(sim.TRAITS, 2)},
        *random.choice([0, 0.5, 1e300], 2),
        random.choice([None, 0, MAX_REACTION_SECONDS]),
        random.uniform(-size, size, (units, PURSUIT_WIDTH)).tolist(),
        shuns_horns=random.uniform(-size, size),
        shuns_crowds=random.uniform(-size, size),
        flank=random.choice([0, 0.5, 1]),
        moves={move: random.choice([0, 2, 64]) for move in some_of(random, MOVES)},
    )


def random_operation(random, commands):
    """Something to do to a world, which returns any events."""
    hunter, key = random_hunter(random), random.choice(KEYS)
    held, value = [next(commands) for _ in range(random.integers(1, 6))], random_value(random, key)

    def configure(world):
        with suppress(sim.SkittishError):
            world.configure({key: value})

    shares, energy = random.choice([0, 1, random.random(), random.random()], 3), random.choice([0, 20, 1e300])

    def host(world):
        rows, size = world.config.terrain.map, world.config.world.size
        x, y = shares[:2] * ((len(rows[0]), len(rows)) if rows else (size, size)) - 0.5
        sheep = world.sheep["id"][int(shares[2] * (world.population - 1))]
        with suppress(sim.SkittishError):  # It is rock, or crowded, or its sheep do not go by ear.
            world.place_wolf(x, y, world.config.pack.size - 1)
            world.spawn(x, y, like=sheep if energy else None)
            world.place_threats([(x, y, min(energy, 4096))] * len(held))
        return world.damage(sheep, energy, (x, y) if len(held) % 2 else None)

    operations = [
        lambda world: np.concatenate([world.substep(command) for command in held]),
        lambda world: world.step(held[0]),
        lambda world: world.substep(held[: world.config.pack.size]),
        lambda world: world.step(hunter=hunter),
        lambda world: world.run(2, hunter),
        lambda world: world.run(1, player_away=True),
        lambda world: world.cull(len(held) // 4),
        configure,
        host,
    ]
    return operations[random.integers(len(operations))]


def assert_same_events(events, others, in_torch):
    """torch may round a habit's last digit differently in another batch, and a save does not keep habits."""
    for name in () if events is None else events.dtype.names:
        tolerance = 1e-5 * (in_torch and name in HABITS)
        np.testing.assert_allclose(events[name], others[name], rtol=0, atol=tolerance, equal_nan=False, strict=True)


def assert_finite(world):
    arrays = arrays_of(world) | {"portraits": world.sheep_as_learned, "grass": world.grass}
    del arrays["watch"]  # NaN there means that no prey was seen.
    for name, array in arrays.items():
        for column in array.dtype.names or [...]:
            assert np.isfinite(array[column]).all(), (name, column)
    assert np.isfinite(list(world.mate_taste().values())).all()


def reloaded(world, path):
    world.save(path)
    return sim.World.load(path)


def play(seed, path):
    """Play a world while its twin is saved and loaded at random moments."""
    random, commands = np.random.default_rng(seed), random_commands(seed)
    config = random_config(random)
    world, twin = (sim.World(config, seed, player=True) for _ in range(2))
    if random.integers(2):
        twin.take_notes()
    for _ in range(OPERATIONS):
        if world.extinct or max(world.population, len(world.wolves)) > CROWD:
            break
        operation = random_operation(random, commands)
        assert_same_events(operation(world), operation(twin), config.brain.in_torch)
        if random.integers(8) == 0:
            twin = reloaded(twin, path)
    assert_finite(world)
    assert reloaded(twin, path).state_hash() == world.state_hash()
    inputs, outputs = layout_of(config).shape
    kinds = {"torch": config.brain.in_torch, "roaming": config.sheep.roam, "evolving": bool(world.pack_hunters())}
    kinds |= {"rough tiles": not config.sheep.roam and world.terrain.max() >= sim.Ground.ROCK}
    kinds |= {"many inputs on tiles": not config.sheep.roam and inputs > 10, "many outputs": outputs > 8}
    return Counter({"sheep-steps": world.summary()["sheep_steps"]} | {kind: int(met) for kind, met in kinds.items()})


def play_long_at_the_extremes(path):
    """Give learning every chance to diverge, and genes to leave their range."""
    wild = {"learning.rate": 1, "learning.discount": 1, "senses.distance_scale": 1, "sheep.lifespan": 1e9}
    wild |= dict.fromkeys(("genes.weight_mutation", "genes.preference_mutation", "genes.founder_spread"), 100)
    deathless = dict.fromkeys(("sheep.move_cost", "sheep.failed_eating_cost", "wolves.bite_damage"), 0)
    deathless |= {"sheep.living_cost": 0, "sheep.founder_energy_max": 100, "sheep.founder_energy_min": 100}
    sparse = {"world.size": 120, "sheep.initial": 6, "grass.energy": 0, "mating.merge": "squared-difference"}
    wild |= {"learning.weights": "all", "genes.weight_limit": 0}
    for preset in settings.PRESETS:
        close = {"world.size": 12, "learning.exploration": 0.3} if preset == "moor" else {"mating.partner": "nearest"}
        world = sim.World(sim.preset(preset, wild | deathless | sparse | close), 1, player=True)
        flock = world.flock()
        limits = np.where(np.isin(flock.genes, sim.TRAITS), 1, np.sign(flock.genomes) * MAX_GENE)
        for founders in (flock, sim.Flock(flock.genes, limits)):
            world = sim.World(world.config, 1, True, founders)
            world.run(3000)
            assert world.population > 6
            assert_finite(world)
            assert reloaded(world, path).state_hash() == world.state_hash()
            assert len(world.flock()) == world.population


def play_in_the_largest_world():
    world = sim.World(sim.preset("paper", {"world.size": MAX_SIZE, "sheep.initial": 2}), 1, player=True)
    world.run(2, "chaser")
    assert world.summary()["sheep_steps"] >= 4


def main(worlds, first_seed=0):
    world = sim.World(sim.preset("paper"), 1)
    misplace_a_sheep(world)
    with pytest.raises(IndexError):
        world.step()

    with TemporaryDirectory() as folder:
        path, counts = Path(folder) / "fuzzed.world", Counter()
        for seed in range(first_seed, first_seed + worlds):
            print("Seed", seed, flush=True)
            counts.update(play(seed, path))
        print(dict(counts), file=sys.stderr)
        assert counts["sheep-steps"] > 500 * worlds
        assert min(counts.values()) > 0
        play_long_at_the_extremes(path)
    play_in_the_largest_world()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
