from types import SimpleNamespace

import numpy as np
import pytest

import sim
from sim.base import tables
from sim.model.traits import headline_traits
from sim.study import genetics
from sim.study.genetics_estimators import effective_size, gradients
from tests.study.genetics_checks import Followed, breeders_equation, neutral_decay

MEADOW = sim.preset("meadow")
TRAITS = headline_traits(MEADOW)
EVENT = np.dtype(
    [(name, int) for name in ("kind", "tick", "id", "mother", "father", "age")] + [(trait, float) for trait in TRAITS]
)


def record_of(pedigree, end, every=10, **options):
    """Feed the record a pedigree: for each id from 0, (born, died, mother, father, wool, legs)."""

    def event(kind, tick, number):
        _, _, mother, father, wool, legs = pedigree[number]
        looks = {"wool": wool, "legs": legs}
        return kind, tick, number, mother, father, 0, *(looks.get(trait, 0.5) for trait in TRAITS)

    births = np.array([event(sim.Event.BIRTH, life[0], number) for number, life in enumerate(pedigree)], EVENT)
    deaths = [event(sim.Event.DEATH, life[1], number) for number, life in enumerate(pedigree) if life[1] <= end]
    world = SimpleNamespace(config=MEADOW, tick=0, extinct=True, sheep=births[births["tick"] == 0], observers=[])
    with Followed(world, every, **options) as followed:
        world.tick = end
        events = np.concatenate([births[births["tick"] > 0], np.array(deaths, EVENT)])
        followed.genetics.observe(None, events[events["tick"].argsort(kind="stable")])
    return followed.rows


def row_at(rows, tick):
    return {name: column[rows["tick"].tolist().index(tick)] for name, column in rows.items()}


# Four founders, with 1, 1, 3 and 3 lambs, and their four lambs, who have none.
FAMILY = [
    (0, 12, -1, -1, 0.0, 0.0),
    (0, 12, -1, -1, 0.2, 0.4),
    (0, 12, -1, -1, 0.6, 0.2),
    (0, 12, -1, -1, 0.8, 0.6),
    (2, 25, 0, 1, 0.3, 0.2),
    (4, 25, 2, 3, 0.5, 0.4),
    (6, 25, 3, 2, 0.6, 0.4),
    (8, 25, 2, 3, 0.7, 0.4),
]


def test_selection_among_four_founders_is_as_worked_by_hand():
    row = row_at(record_of(FAMILY, end=30), 0)
    # Relative fitness is ½, ½, 1½, 1½. P is [[0.1, 0.05], [0.05, 0.05]], S is (0.15, 0.05), and so P⁻¹S is (2, −1).
    expected = {"cohort": 4, "lambs_mean": 2, "lambs_variance": 1, "variance.wool": 0.1, "variance.legs": 0.05}
    expected |= {"differential.wool": 0.15, "differential.legs": 0.05, "gradient.wool": 2, "gradient.legs": -1}
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_inheritance_in_four_births_is_as_worked_by_hand():
    row = row_at(record_of(FAMILY, end=30), 10)
    # Parents with a mean wool of 0.1 had a lamb of 0.3, and those of 0.7 had lambs with a mean of 0.6.
    assert (row["heritability.wool"], row["heritability.legs"]) == pytest.approx((0.5, 1))
    # The mothers are 0, 0.6, 0.8 and 0.6, and the fathers 0.2, 0.8, 0.6 and 0.8.
    assert row["mate_likeness.wool"] == pytest.approx(0.06 / (0.09 * 0.06) ** 0.5)
    assert (row["cohort"], row["generation_time"]) == (8, 5)


def test_a_trait_that_does_not_vary_has_no_estimates_and_spoils_no_others():
    row = row_at(record_of(FAMILY, end=30), 10)
    assert row["variance.ears"] == 0
    assert np.isnan([row[f"{measure}.ears"] for measure in ("heritability", "gradient", "mate_likeness")]).all()
    assert np.isfinite(row["gradient.wool"])


def test_traits_that_move_as_one_have_no_gradients():
    with np.errstate(invalid="ignore"):
        assert np.isnan(gradients(np.array([[1.0, 2], [2, 4]])[:, :, None], np.array([[1.0], [2]]))).all()


def test_a_cohort_says_nothing_of_fitness_while_any_of_it_lives():
    rows = record_of(FAMILY, end=20)
    assert row_at(rows, 0)["differential.wool"] == pytest.approx(0.15)
    unfinished = row_at(rows, 10)
    assert np.isnan([unfinished[name] for name in ("lambs_mean", "lambs_variance", "effective_size")]).all()
    assert np.isnan([unfinished["differential.wool"], unfinished["gradient.wool"]]).all()
    assert unfinished["heritability.wool"] == pytest.approx(0.5)


def test_a_window_holds_only_its_own_births():
    rows = record_of(FAMILY, end=25, every=4, window=4)
    assert rows["tick"].tolist() == [0, 4, 8, 12, 16, 20, 24, 25]
    assert rows["cohort"].tolist() == [4, 2, 2, 0, 0, 0, 0, 0]


def test_when_every_sheep_has_two_lambs_the_effective_size_is_twice_the_flock_less_one():
    # Ten sheep a generation, in a ring, each breeding at 10 ticks old with both its neighbours.
    pedigree = [(0, 15, -1, -1, 0, 0)] * 10
    for born in range(10, 100, 10):
        pedigree += [(born, born + 15, born - 10 + place, born - 10 + (place + 1) % 10, 0, 0) for place in range(10)]
    row = row_at(record_of(pedigree, end=200, window=30), 60)
    assert (row["generation_time"], row["lambs_variance"], row["effective_size"]) == (10, 0, 19)


def test_parents_drawn_at_random_give_the_flocks_own_size():
    flock = 50
    variance = 2 * flock * (1 / flock) * (1 - 1 / flock)  # Binomial: 2N draws, each with a chance of 1 ÷ N.
    assert effective_size(*np.array([[flock], [2], [variance]])) == pytest.approx(flock)


def test_the_rows_of_a_real_world_equal_plain_regressions_on_its_events():
    world = sim.World(MEADOW, seed=1, player=True)
    with Followed(world) as followed:
        founders = world.sheep
        events = np.concatenate([world.step(hunter="chaser") for _ in range(600)])
        diversity = world.flock().genomes.var(axis=0, dtype=float).mean()
        world.run(300, "chaser")
    births = events[events["kind"] == sim.Event.BIRTH]
    looks = {sheep["id"]: [float(sheep[trait]) for trait in TRAITS] for sheep in (*founders, *births)}
    cohort = births[(births["tick"] > 20) & (births["tick"] <= 320)]
    own, hers, his = (np.array([looks[one] for one in cohort[whose]]) for whose in ("id", "mother", "father"))
    lambs = np.array([(births["mother"] == one).sum() + (births["father"] == one).sum() for one in cohort["id"]])
    slopes = np.linalg.lstsq(np.c_[own, np.ones(len(own))], lambs / lambs.mean())[0]

    row = row_at(followed.rows, 320)
    for place, trait in enumerate(TRAITS):
        expected = {
            "heritability": np.polyfit((hers + his)[:, place] / 2, own[:, place], 1)[0],
            "differential": np.average(own[:, place], weights=lambs) - own[:, place].mean(),
            "gradient": slopes[place],
            "mate_likeness": np.corrcoef(hers[:, place], his[:, place])[0, 1],
        }
        assert {measure: row[f"{measure}.{trait}"] for measure in expected} == pytest.approx(expected, rel=1e-5)
    assert row_at(followed.rows, 600)["diversity"] == pytest.approx(diversity, rel=1e-5)


@pytest.mark.parametrize(("preset", "hunter"), [("meadow", "chaser"), ("meadow", "cull"), ("paper", None)])
def test_recording_changes_no_world_and_batches_change_no_row(preset, hunter, monkeypatch):
    plain, whole, pieces = (sim.World(sim.preset(preset), seed=2, player=hunter == "chaser") for _ in range(3))
    plain.run(1510, hunter)
    monkeypatch.setattr(genetics, "EVENTS_IN_A_BATCH", 10**9)
    with Followed(whole) as at_once:
        whole.run(1510, hunter)
    monkeypatch.setattr(genetics, "EVENTS_IN_A_BATCH", 1)
    with Followed(pieces) as in_batches:
        for _ in range(151):
            pieces.run(10, hunter)
    assert plain.state_hash() == whole.state_hash() == pieces.state_hash()
    assert len(at_once.batches) == 1 < len(in_batches.batches)
    assert at_once.rows["tick"].tolist() == [*range(0, plain.tick, 20), plain.tick]
    for name, column in at_once.rows.items():
        np.testing.assert_allclose(in_batches.rows[name], column, rtol=1e-5, atol=1e-9, err_msg=name)


def test_what_is_held_follows_the_flock_and_not_the_length_of_the_run():
    world, held = sim.World(MEADOW, seed=1), []
    with Followed(world) as followed:
        record = followed.genetics
        for _ in range(20):
            world.run(1500)
            held.append(tables.length(record._lives) + record._events_waiting + len(record._diversities))
    assert max(held) < genetics.EVENTS_IN_A_BATCH + 1000 < world.births


def test_sheep_met_in_mid_life_are_parents_but_in_no_cohort():
    unbroken, joined_late = (sim.World(MEADOW, seed=3) for _ in range(2))
    with Followed(unbroken) as whole:
        unbroken.run(1000)
    joined_late.run(210)
    with Followed(joined_late) as late:
        joined_late.run(790)
    assert (late.rows["tick"][0], late.rows["cohort"][0]) == (210, 0)
    assert row_at(late.rows, 520) == pytest.approx(row_at(whole.rows, 520), rel=1e-5, nan_ok=True)


def test_a_cull_ends_lives_as_any_death_does():
    world = sim.World(MEADOW, seed=1)
    with Followed(world) as followed:
        world.run(30)
        world.cull(world.population)
    cohort = MEADOW.sheep.initial + world.births
    assert (followed.rows["cohort"][-1], followed.rows["tick"][-1]) == (cohort, 30)
    assert followed.rows["lambs_mean"][-1] == pytest.approx(2 * world.births / cohort)


@pytest.mark.parametrize("ticks", [0, 50])
def test_a_run_with_no_births_or_no_survivors_still_gives_rows(ticks):
    world = sim.World(sim.preset("meadow", {"sheep.lifespan": 1}), seed=1)
    with Followed(world) as followed:
        world.run(ticks)
    assert followed.rows["tick"].tolist() == sorted({0, world.tick})
    assert followed.rows["cohort"][-1] == MEADOW.sheep.initial
    assert np.isnan([followed.rows[name] for name in ("effective_size", "heritability.wool", "gradient.wool")]).all()


@pytest.mark.slow
@pytest.mark.parametrize("size", [25, 45])
def test_neutral_diversity_decays_as_the_effective_size_predicts(size):
    _, predicted, measured, error = neutral_decay(size, range(40))
    assert measured == pytest.approx(predicted, abs=3.5 * error)
    assert 3.5 * error < 0.4 * predicted  # So a size that was out by a factor of two would fail.


@pytest.mark.slow
@pytest.mark.parametrize("mutation", [0.09, 0.4])
def test_one_generations_response_follows_the_breeders_equation(mutation):
    *_, (predicted, predicted_error), (measured, error) = breeders_equation(mutation, range(200))
    allowed = 3.5 * np.hypot(predicted_error, error)
    assert measured == pytest.approx(predicted, abs=allowed)
    assert allowed < 0.5 * abs(predicted)
