"""What is said of two flocks, and of one sheep."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.study import captions, contest, explaining
from sim.study.chance import FALSE_ALARMS
from sim.study.comparison import Pair
from sim.study.contest import Contest, Repeats
from sim.study.inspection import inspect
from sim.study.measures import measures_of
from sim.study.own_question import DIALS, HUNTER, OwnQuestion, choosable_measures, positions
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS

MOOR = Setup(sim.preset("moor"))
MEASURES = [measures_of(MOOR.config)[name] for name in ("wool", "legs", "ears")]
FIRST = np.full((2, len(MEASURES)), 0.3)


def short(name, ticks, **changes):
    return replace(ROUNDS[name].comparison(MOOR), ticks=ticks, **changes)


def caption(shown, reruns):
    return captions.caption(MEASURES, FIRST, shown, reruns, captions.findings(MEASURES, reruns, contest.LOOKS_BEFORE))


def test_a_whole_round_seldom_claims_a_difference_between_flocks_that_only_drift():
    looks = [*[contest.LOOKS_BEFORE] * 9, contest.LOOKS_AT_THE_END]
    assert sum(1 / each for each in looks) == pytest.approx(1)
    walks = np.random.default_rng(1).normal(0, 0.05, (300, len(looks), 10, 2, len(MEASURES))).cumsum(axis=1)
    alarms = [any(captions.findings(MEASURES, *check) for check in zip(walk, looks, strict=True)) for walk in walks]
    assert 0 < np.mean(alarms) < 1.5 * FALSE_ALARMS


def test_a_caption_needs_the_flocks_on_screen_to_show_what_the_reruns_do():
    reruns = np.random.default_rng(1).normal(0.3, 0.02, (10, 2, len(MEASURES)))
    reruns[:, 1, 1] += 0.4
    shown = FIRST.copy()
    shown[:, 1] = 0.25, 0.75
    assert caption(shown, reruns)[:2] == (
        "On the right, sheep are longer-legged: 75%, against 25%.",
        "It went the same way in 10 of 10 unseen reruns.",
    )
    exception = caption(shown[::-1], reruns)
    assert exception.text.startswith("These two flocks are an exception.\nUsually, on the right, sheep are longer")
    assert not exception.claims


def test_a_gap_that_is_plain_to_see_is_never_called_no_difference():
    reruns = np.random.default_rng(1).normal(0.5, 0.2, (10, 2, len(MEASURES)))
    shown = FIRST.copy()
    assert caption(shown, reruns).text == captions.NO_DIFFERENCE
    shown[:, 1] = 0.83, 0.28
    assert caption(shown, reruns)[::2] == ("Leg length: 83% against 28%. That could be chance.", ())
    assert "Too early" in captions.caption(MEASURES, FIRST, shown, reruns, {}, final=False).text


def test_reruns_that_died_out_are_left_out_and_the_caption_says_so():
    reruns = np.random.default_rng(1).normal(0.3, 0.02, (10, 2, len(MEASURES)))
    reruns[:, 1, 1] += 0.4
    shown = reruns[0].copy()
    reruns[:3, 0] = np.nan
    assert "7 of 7 unseen reruns in which both flocks lived" in caption(shown, reruns).basis
    reruns[:, 0] = np.nan
    assert not caption(shown, reruns).claims


def test_a_flock_that_dies_is_said_to_be_gone_at_once_and_of_what():
    match = Contest(short("wool", 600), 1)
    count = match.shown.worlds[1].population
    match.shown.worlds[1].cull(count)
    match.advance(match.shown.substeps)
    assert match.caption().text == f"The right flock died out: of its last {count} sheep, {count} were culled."


@pytest.mark.slow
def test_the_answer_is_given_only_at_the_end_and_only_if_the_reruns_bear_it_out():
    for expected in (-1, 1):
        match = Contest(short("wool", 240, expected={"wool": expected}), 1)
        match.advance(match.shown.end - 1)
        assert match.answer() == ""
        match.advance(1)
        assert match.answer() == ROUNDS["wool"].answer * (expected == -1)


def test_the_cull_matches_the_hunt_whatever_the_pace():
    endings = set()
    for stretch in (7, 2400):
        pair = Pair(short("cull", 200), 1)
        while pair.moment < pair.end:
            pair.advance_to(pair.moment + stretch)
        hunted, culled = pair.worlds
        assert hunted.deaths["eaten"] == culled.deaths["culled"] > 5
        assert (hunted.founders.genomes == culled.founders.genomes).all()
        endings.add((culled.state_hash(), np.array(pair.gauges[1].readings).tobytes()))
    assert len(endings) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("guess", "verdict"), [(-1, "is borne out"), (1, "is not borne out"), (0, "is not borne out")])
def test_twenty_more_runs_are_fresh_ones_and_judge_the_guess(guess, verdict):
    repeats = Repeats(short("wool", 200, guess=guess), 1)
    while not repeats.over:
        assert not repeats.caption().claims
        repeats.advance(repeats.pair.end)
    seeds = {pair.worlds[0].seed for pair in Contest(repeats.comparison, 1).reruns} | {1}
    assert len(seeds | set(repeats.table()["seed"].tolist())) == 31
    assert repeats.caption().basis.endswith(f"{verdict}.")


@pytest.mark.slow
@pytest.mark.parametrize("dial", [HUNTER, *DIALS])
def test_every_dial_changes_the_world(dial):
    hashes = set()
    for position in positions(dial):
        question = OwnQuestion()
        question.dials[0].update({"Learning": "Sheep learn", dial: position})
        pair = Pair(replace(question.comparison(), ticks=150), 1)
        pair.advance_to(pair.end)
        hashes.add(pair.worlds[0].state_hash())
    assert len(hashes) == len(positions(dial))


def test_a_question_with_nothing_to_compare_is_refused():
    question = OwnQuestion()
    assert all(replace(question, measure=name).comparison().tested[0].name == name for name in choosable_measures())
    question.dials[1][HUNTER] = "Chasers"
    assert "the same" in question.objection()
    question.dials[0][HUNTER], question.dials[1][HUNTER] = "Random deaths", "No wolf"
    assert "needs wolves" in question.objection()


def test_a_sheep_is_said_to_be_doing_what_it_does_and_for_a_reason_that_it_has():
    world = sim.World(sim.preset("moor", {"pack.size": 4}), 1, player=True)
    world.take_notes()
    world.run(150, "flusher")
    said = []
    for sheep in world.sheep:
        if (seen := inspect(world, int(sheep["id"]))).turn:
            words = explaining.what_it_is_doing(seen, seen.turn, world.config)
            assert f"is {sim.Action(sheep['action']).doing}" in words
            assert sheep["alarm"] or not ("it knows of a wolf" in words or "the wolf is close" in words)
            assert not (sheep["alarm"] and ("all is quiet" in words or "no wolf" in words))
            assert ("only ewes choose" in explaining.its_taste(seen, world.config)) == sheep["ram"]
            said.append(words)
    assert all(any(reason in words for words in said) for reason in ("it knows of a wolf", "all is quiet", ", but "))
