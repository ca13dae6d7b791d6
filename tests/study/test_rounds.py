"""Each round shows its effect, and the effect goes when its stated cause does."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.study import captions, rounds
from sim.study.comparison import Pair
from sim.study.contest import LOOKS_AT_THE_END, Contest
from sim.study.pairings import Setup, Side
from sim.study.rounds import ROUNDS, rounds_for

MOOR = Setup(sim.preset("moor"))
SEED = 7
# For each round: the ticks and the runs that show its effect, and what takes its cause away on the left.
CAUSES = {
    "wool": (1200, 6, {"hunters": rounds.DARK_EATERS}),
    "cull": (4500, 6, {"settings": {"body.ears_min": 2, "body.ears_max": 2}}),
    "gait": (7500, 6, {"hunters": rounds.STALKERS}),
    "variation": (1200, 6, {"settings": rounds.SAME_BODIES}),
    "inheritance": (1200, 6, {"settings": {"genes.inheritance": "none"}}),
    "drift": (4500, 10, {"settings": {"world.size": 50, "sheep.initial": 240}}),
    "mates": (9600, 10, {"settings": {"senses.witness_range": 0}}),
    "fashion": (6000, 10, {"settings": {"mating.merge": "other-genome", "genes.preference_mutation": 0}}),
    "learning": (600, 6, {"settings": {"learning.rate": 0}}),
    "arms-race": (7500, 6, {"settings": rounds.NO_CUBS}),
}


def finals(pairing, ticks, runs, seed=SEED):
    """By run, side and tested measure."""
    comparison = replace(pairing, ticks=ticks).comparison(MOOR)
    pairs = [Pair(comparison, seed, 1 + number) for number in range(runs)]
    for pair in pairs:
        pair.advance_to(pair.end)
    return np.array([pair.now()[:, : len(comparison.tested)] for pair in pairs])


def beside_nothing(pairing, **changes):
    """The left side, changed, beside a world that costs next to nothing."""
    speck = Side("", (), {"world.size": 4, "sheep.initial": 1, "sheep.lifespan": 1, "pack.size": 1})
    return replace(pairing, sides=(replace(pairing.sides[0], **changes), speck))


def test_every_round_with_an_answer_has_its_cause_tested():
    assert {name for name, pairing in ROUNDS.items() if pairing.answer} == set(CAUSES)
    assert list(rounds_for(MOOR)) == list(ROUNDS)


@pytest.mark.slow
@pytest.mark.parametrize("name", CAUSES)
def test_the_effect_shows_and_goes_with_its_cause(name):
    pairing, (ticks, runs, removal) = ROUNDS[name], CAUSES[name]
    measures = pairing.comparison(MOOR).tested[: len(pairing.expected)]
    as_shown = finals(pairing, ticks, runs)[:, :, : len(measures)]
    without = as_shown.copy()
    without[:, 0] = finals(beside_nothing(pairing, **removal), ticks, runs, SEED + 1)[:, 0, : len(measures)]
    assert captions.findings(measures, as_shown, 1) == pairing.expected
    assert not captions.findings(measures, without, LOOKS_AT_THE_END).items() & pairing.expected.items()
    signs = list(pairing.expected.values())
    effect, left_over = (np.nanmean(figures[:, 0] - figures[:, 1], axis=0) * signs for figures in (as_shown, without))
    assert (left_over < effect / 2).all()


@pytest.mark.slow
def test_lambs_would_be_born_wary_if_learning_were_inherited():
    pairing = ROUNDS["learning"]
    column = [measure.name for measure in pairing.comparison(MOOR).tested].index("wariness at birth")
    learners, others = finals(pairing, 1500, 1)[0, :, column]
    lamarckian = beside_nothing(pairing, settings={"genes.inheritance": "lamarckian"})
    assert learners == pytest.approx(others, abs=1e-4)
    assert finals(lamarckian, 1500, 1)[0, 0, column] > learners + 0.2


@pytest.mark.parametrize("name", ["mates", "fashion"])
def test_every_taste_starts_at_zero(name):
    for world in Pair(ROUNDS[name].comparison(MOOR), SEED).worlds:
        tastes = [gene for gene in world.founders.genes if gene.startswith("taste for")]
        assert tastes
        assert not any(world.founders[gene].any() for gene in tastes)


@pytest.mark.slow
def test_the_papers_round_tallies_its_own_worlds_with_no_wolf_added():
    contest = Contest(replace(ROUNDS["paper"], ticks=900).comparison(MOOR), SEED)
    contest.advance(contest.shown.end)
    for side, merge in enumerate(("other-genome", "random")):
        worlds = [pair.worlds[side] for pair in contest.reruns]
        assert contest.alive(side, 900) == sum(not world.extinct for world in worlds)
        assert f"{np.mean([world.tick for world in worlds]):,.0f}" in contest.caption().text
        plain = sim.World(sim.preset("paper", {"mating.merge": merge}), worlds[0].seed)
        plain.run(900)
        assert plain.state_hash() == worlds[0].state_hash()
    assert contest.answer() == ""


@pytest.mark.parametrize("preset", ["meadow", "paper"])
def test_a_side_said_to_have_no_wolf_has_none(preset):
    setup = Setup(sim.preset(preset))
    pair = Pair(rounds_for(setup)["cull"].comparison(setup), SEED)
    pair.advance_to(200 * pair.substeps)
    hunted, culled = pair.worlds
    assert (len(culled.wolves), culled.deaths["eaten"]) == (0, 0)
    assert culled.deaths["culled"] == hunted.deaths["eaten"] > 0


def test_a_setting_of_the_viewers_is_kept_and_the_round_then_gives_no_answer():
    setup = Setup(sim.preset("moor", {"pack.size": 2}), chosen=frozenset({"pack.size"}))
    comparison = ROUNDS["wool"].comparison(setup)
    assert [world.config.pack.size for world in Pair(comparison, SEED).worlds] == [2, 2]
    assert (comparison.name, comparison.answer) == ("wool, pack.size=2", "")
