"""What sheep sense and whom wolves chase, against trying every candidate."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.engine.board import EAST, HARMLESS_WOLVES, MEADOW, NORTH, SOUTH, STEPS, WEST, Board

SIZES = st.sampled_from([*range(3, 19), 29, 30, 31, 32, 61, 63, 64, 65, 66, 127, 128, 130, 201])
SEEDS = st.integers(0, 2**32)
SPREADS = st.sampled_from(["even", "clumped", "line"])


def scatter(random, size, count, spread):
    if spread == "clumped":
        return (random.integers(size, size=2) + random.integers(1 + size // 8, size=(count, 2))) % size
    places = random.integers(size, size=(count, 2))
    if spread == "line":
        places[:, random.integers(2)] = random.integers(size)
    return places


def nearest_offsets(place, others, size):
    """Every shortest offset to any of the others, over the nine nearest copies of the world."""
    copies = size * (np.array(list(np.ndindex(3, 3))) - 1)
    offsets = (np.reshape(others, (-1, 1, 2)) + copies - place).reshape(-1, 2)
    squares = (offsets**2).sum(axis=1)
    return offsets[squares == squares.min()] if len(offsets) else offsets


def assert_senses(senses, thing, place, heading, others, size):
    offsets = nearest_offsets(place, others, size)
    bearing, distance = senses[f"{thing} bearing"], senses[f"{thing} distance"]
    if len(offsets) == 0:
        assert (bearing, distance) == (0, 1)
        return
    angle = np.pi * (bearing + heading / 2)
    sensed = distance * size * np.array([np.sin(angle), -np.cos(angle)])
    assert -1 <= bearing < 1
    assert np.abs(offsets - sensed).sum(axis=1).min() < 1e-3, f"{thing} from {place}: {sensed}, not {offsets.tolist()}"


@pytest.mark.slow
@settings(max_examples=200)
@given(
    size=SIZES,
    sheep=st.sampled_from([1, 2, 3, 12, 40]),
    wolves=st.sampled_from([0, 1, 3, 8, 17, 50, 255, 256, 257, 600, 1500]),
    tufts=st.sampled_from([0, 1, 2, 6, 30, 70, 400]),
    spreads=st.tuples(SPREADS, SPREADS, SPREADS),
    seed=SEEDS,
)
@example(size=600, sheep=150, wolves=0, tufts=650, spreads=("even", "even", "even"), seed=1)
@example(size=600, sheep=150, wolves=900, tufts=600, spreads=("even", "clumped", "clumped"), seed=2)
@example(size=513, sheep=150, wolves=900, tufts=500, spreads=("clumped", "line", "line"), seed=3)
def test_each_sheep_senses_the_nearest_of_each_thing_as_it_is_at_its_turn(size, sheep, wolves, tufts, spreads, seed):
    random = np.random.default_rng(seed)
    places, pack, grass = map(scatter, [random] * 3, [size] * 3, (sheep, wolves, tufts), spreads)
    headings, habits = random.integers(4, size=sheep), random.choice(["forward", "eat"], sheep)
    grazers = np.flatnonzero(habits == "eat")[:tufts]
    places[grazers] = grass[: len(grazers)]  # So that grass vanishes in the middle of the tick.
    board = Board(
        "",
        HARMLESS_WOLVES,
        size=size,
        sheep=[{"x": x, "y": y, "heading": headings[n], "does": habits[n]} for n, (x, y) in enumerate(places)],
        wolves=[{"x": x, "y": y} for x, y in pack],
        grass=grass,
        seed=seed,
    )
    for _ in range(2):
        board.step()
        pack, senses = board.world.wolves[["x", "y"]].tolist(), board.senses_of_all()
        for number in board.acting_order():
            place, heading = places[number], headings[number]
            for thing, others in (("sheep", np.delete(places, number, axis=0)), ("wolf", pack), ("grass", grass)):
                assert_senses(senses[number], thing, place, heading, others, size)
            if habits[number] == "eat":
                grass = grass[(grass != place).any(axis=1)]
            else:
                places[number] = (place + STEPS[heading]) % size


@pytest.mark.slow
@given(size=SIZES, sheep=st.sampled_from([1, 2, 10, 100]), wolves=st.sampled_from([8, 120]), spread=SPREADS, seed=SEEDS)
@example(size=500, sheep=300, wolves=600, spread="even", seed=1)
@example(size=500, sheep=300, wolves=200, spread="clumped", seed=2)
def test_each_wolf_wants_the_way_to_the_nearest_and_weakest_sheep(size, sheep, wolves, spread, seed):
    random = np.random.default_rng(seed)
    places, energies = scatter(random, size, sheep, spread), 1 + random.permutation(sheep) / 8
    pack = scatter(random, size, wolves, "even")
    flock = [{"x": x, "y": y, "energy": energy} for (x, y), energy in zip(places, energies, strict=True)]
    board = Board("", HARMLESS_WOLVES, size=size, sheep=flock, wolves=[{"x": x, "y": y} for x, y in pack], seed=seed)
    bites = dict(board.step()[["other", "id"]].tolist())
    for number, place in enumerate(pack):
        gaps = np.abs(places - place)
        prey = np.lexsort((energies, (np.minimum(gaps, size - gaps) ** 2).sum(axis=1)))[0]
        ways = {
            (EAST if dx > 0 else WEST) if abs(dx) >= abs(dy) else (SOUTH if dy > 0 else NORTH)
            for dx, dy in nearest_offsets(place, places[prey], size)
        }
        if (places[prey] == place).all():
            assert bites[number] == prey
        else:
            assert number not in bites
            assert board.wolf(number)["heading"] in ways


@pytest.mark.slow
@given(size=SIZES, radius=st.sampled_from([0, 1, 1.5, 5, 8, 31.5, 64]), spread=SPREADS, seed=SEEDS)
def test_courtship_considers_exactly_the_sheep_within_the_radius(size, radius, spread, seed):
    random = np.random.default_rng(seed)
    places, shades = scatter(random, size, 30, spread), random.permutation(30) / 32
    sheep = [{"x": x, "y": y, "genes": {"wool": shade}} for (x, y), shade in zip(places, shades, strict=True)]
    sheep[0] |= {"energy": 75, "genes": {"taste for wool": 1}}
    events = Board("", MEADOW, {"mating.radius": radius}, size=size, sheep=sheep, seed=seed).step()
    gaps = np.abs(places - places[0])
    suitors = np.flatnonzero((np.minimum(gaps, size - gaps) ** 2).sum(axis=1) <= radius**2)[1:]
    assert events["father"][1:].tolist() == sorted(suitors, key=lambda suitor: -shades[suitor])[:1]
