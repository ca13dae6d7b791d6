"""The moor's promise on a few seeds, and the experiment that measures it on fifty."""

import numpy as np
import pytest

import sim
from sim import lab
from sim.lab import built_in
from sim.lab.moor_findings import sections
from sim.study.matched_cull import hunted_alongside, run_matched

SELECTION_ALONE = {"pack.size": 4, "mating.merge": "random", "learning.rate": 0}
FIFTY_GENERATIONS = 10_500
SEEDS = (901, 902, 903)


def share_left(hunter, play, changes=None):
    """The catches after `play(world)` as a share of the founders', and the flocks."""
    config = sim.preset("moor", SELECTION_ALONE | (changes or {}))
    worlds = [sim.World(config, seed, player=True) for seed in SEEDS]
    for world in worlds:
        play(world)
    before, after = (
        sum(sim.catch_test(config, flock(world), hunter, 3, world.seed) for world in worlds)
        for flock in (lambda world: world.founders, sim.World.flock)
    )
    return after / before, np.concatenate([world.sheep for world in worlds])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hunter", "trait", "low", "high"),
    [("chaser", "standing", 0.5, 1), ("stalker", "ears", 0.5, 1), ("flanker", "hiding", 0.5, 1)],
)
def test_selection_alone_breeds_a_style_its_own_answer(hunter, trait, low, high):
    left, sheep = share_left(hunter, lambda world: world.run(FIFTY_GENERATIONS, hunter))
    assert left < 0.55
    assert low < sheep[trait].mean() <= high


@pytest.mark.slow
def test_as_many_deaths_at_random_do_not():
    def cull(world):
        twin = sim.World(world.config, world.seed, player=True)
        run_matched(world, FIFTY_GENERATIONS, hunted_alongside(twin, "chaser"))

    assert share_left("chaser", cull)[0] > 0.8


@pytest.mark.slow
def test_nor_does_hunting_without_inheritance():
    left, _ = share_left("chaser", lambda world: world.run(4000, "chaser"), {"genes.inheritance": "none"})
    assert left > 0.8


@pytest.mark.slow
def test_the_experiment_judges_every_claim_and_can_miss(tmp_path):
    """Seasons of 150 ticks are far too short for anything to evolve."""
    results = lab.experiment(built_in.table("moor") | {"max_ticks": 150}, tmp_path, trials=3)
    claims, bred, mechanisms = sections(results)
    verdicts = {says: verdict for says, _, _, verdict in claims.parts[1].rows}
    assert results.finished == results.planned
    assert len(verdicts) == 12
    assert verdicts["Selection alone does it"] == verdicts["It never settles"] == "missed"
    assert verdicts["The flock lasts"] == "met"
    assert len(bred.parts[0].rows) == len(mechanisms.parts[1].rows) == 11
    assert "Selection alone does it" in str(lab.write_report(results))


def test_a_plan_may_name_only_a_procedure_that_exists():
    with pytest.raises(sim.SkittishError, match="procedure must be one of"):
        lab.read_plan({"preset": "moor", "conditions": [{"name": "mine", "procedure": "os.system"}]})


def test_a_procedure_is_not_given_outcomes_that_it_would_ignore():
    with pytest.raises(sim.SkittishError, match="takes no outcomes or records"):
        lab.read_plan(built_in.table("moor") | {"outcomes": ["final.horns"]})
