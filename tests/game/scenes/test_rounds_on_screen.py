"""Watch mode's rounds, plans and questions, driven through the real scenes."""

import csv
import math
from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.scenes.watching import watch as watch_mode
from game.scenes.watching.plans import comparison_of
from sim import SkittishError, lab
from sim.base.outputs import Output
from sim.lab.trial import run_trial
from sim.replay import Recording, library, verify
from sim.study.comparison import Pair
from sim.study.contest import Contest
from tests.game.watch_tour import short, watch

pytestmark = pytest.mark.slow

PLAN = {
    "name": "A change of hunter",
    "preset": "moor",
    "max_ticks": 60,
    "outcomes": ["final.legs", "eaten"],
    "conditions": [
        {
            "name": "switched",
            "hunter": "chaser",
            "schedule": [{"at": 25, "hunter": "stalker", "set": {"pack.size": 3}}],
        },
        {"name": "culled", "hunter": {"cull_like": "chaser"}},
        {"name": "alone"},
    ],
}


def test_reruns_on_their_own_thread_end_as_those_played_in_step(game):
    comparison = replace(short("gait", 100), reruns=3)
    game.app.switch(lambda app: watch_mode.Watch(app, [comparison], 7))
    game.scene.started, game.scene.pace.speed, game.scene.pace.budget = True, 32, 1e-4  # so that it often outruns them
    contest, plain = game.scene.contest, Contest(comparison, 7)
    while not contest.over:
        game.app.advance(0.1)
        assert min(pair.moment for pair in contest.reruns) >= contest.shown.moment
    plain.advance(plain.shown.end)
    name = contest.comparison.measures[0].name
    assert (contest.lines(0, name) == plain.lines(0, name)).all()
    assert contest.caption() == plain.caption()


def test_it_loops_by_itself_and_records_only_its_first_round(game, monkeypatch):
    monkeypatch.setattr(watch_mode, "CLOSING_SECONDS", 0.2)
    monkeypatch.setattr(watch_mode, "OPENING_SECONDS", 0.2)
    game.app.switch(lambda app: watch_mode.Watch(app, [short("cull", 10), short("drift", 10)], 7))
    game.scene.pace.budget = math.inf
    for _ in range(60):
        game.app.advance(0.1)
    assert game.scene.round >= 2
    assert game.scene.contest.seed == 7 + game.scene.round
    recordings = library.newest_first(game.app.profile.replays)
    assert [verify(Recording(path)).tick for path in recordings] == [10, 10]


def test_a_round_that_waits_shows_no_result_until_it_is_started_and_then_stays(game):
    scene = watch(game, "wool", 5, played=0)
    for _ in range(60):
        game.app.advance(0.1)
    assert (scene.contest.shown.moment, "What will happen?" in game.text) == (0, True)
    game.press("RETURN")
    for _ in range(130):
        game.app.advance(0.1)
    game.frames()
    assert (scene.round, "Round over" in game.text) == (0, True)


def test_the_close_ups_and_pages_change_nothing_in_the_flocks(game):
    scene = watch(game, "gait", 100, played=1)
    scene.pace.held = False
    for key in ("5", "TAB", "ESCAPE"):
        game.press(key)
        game.frames(8, 0.1)
    plain = Pair(scene.contest.comparison, 1)
    plain.advance_to(scene.contest.shown.moment)
    assert all(close_up.twin.moment > close_up.taken_at for close_up in scene.close_ups)
    assert [world.state_hash() for world in plain.worlds] == [w.state_hash() for w in scene.contest.shown.worlds]


def test_a_held_frame_has_one_set_of_numbers(game):
    scene = watch(game, "wool", 1200, played=307)  # between two readings
    for world in scene.contest.shown.worlds:
        figure = f"{world.sheep['wool'].mean():.0%}"
        assert f"Wool lightness {figure}" in game.text
        assert figure in scene.contest.caption().text
    assert scene.contest.caption().claims


def test_a_page_leaves_both_flocks_in_view_and_a_new_round_starts_on_the_left(game):
    scene = watch(game, "mates", 20)
    game.press("7", "TAB")
    assert all(name in game.text for name in scene.contest.comparison.sides)
    assert scene.inspector.side == 1
    game.press("RETURN", "7")
    assert (scene.round, scene.inspector.side, "Taste for victims 0.0" in game.text) == (1, 0, True)


def test_a_page_about_one_sheep_holds_time_and_picks_one_that_knows_of_a_wolf(game):
    scene = watch(game, "gait", 1200, played=50)
    game.press("H", "1")
    assert scene.pace.held
    assert scene.inspector.seen.sheep["alarm"] > 0
    game.press("ESCAPE")
    assert not scene.pace.held


@pytest.mark.parametrize(("key", "side"), [("L", 0), ("R", 1)])
def test_the_viewer_can_take_either_wolf_and_then_nothing_is_claimed(game, key, side):
    scene = watch(game, "cull", 100, played=0)
    world = scene.contest.shown.worlds[side]
    game.press(key)
    start = world.player
    game.hold("S")
    game.frames(3, 0.1)
    assert world.player.y > start.y
    assert "You have hunted here" in game.text
    assert set(scene.contest.table()["round"]) == {"cull, hunted by hand"}


def test_a_wolf_that_is_asked_for_after_a_round_is_taken_in_the_next(game):
    scene = watch(game, "cull", 20)
    game.press("L")
    game.frames(3, 0.1)
    assert (scene.round, scene.contest.shown.taken, scene.contest.meddled) == (1, 0, True)


def test_the_history_of_a_round_has_both_sides_with_their_seed(game, tmp_path):
    output = Output(tmp_path / "mine.csv", "history")
    game.app.switch(lambda app: watch_mode.Watch(app, [short("drift", 10)], 5, waits=True, history=output))
    game.press("RETURN")
    game.frames(25, 0.1)
    rows = list(csv.DictReader(output.path.read_text(encoding="utf-8-sig").splitlines()))
    last = {row["condition"]: (row["round"], row["seed"], row["tick"]) for row in rows}
    assert last == dict.fromkeys(("A small flock", "A large flock"), ("drift", "5", "10"))


def test_a_question_is_set_up_from_the_menu_and_can_be_changed(game):
    game.choose("Watch", "Your own question", "Right flock")
    game.press("LEFT")
    game.choose("Done", "Run")
    assert "The two sides are the same" in game.text
    game.press("ESCAPE")
    game.choose("Right flock", "Variation", "Done", "My guess", "Run")
    left, right = game.scene.contest.shown.worlds
    assert (np.ptp(left.founders["legs"]) > 0, np.ptp(right.founders["legs"])) == (True, 0)
    assert (game.scene.contest.comparison.guess, "Right: chasers, all alike" in game.text) == (-1, True)
    game.press("G")
    assert "Run 1 of 20" in game.text
    game.press("ESCAPE", "ESCAPE")
    game.choose("Change the question")
    assert "Chasers + 1" in game.text


def test_a_plans_worlds_are_its_experiments_trials_schedule_and_all(game):
    plan = lab.read_plan(PLAN)
    game.app.switch(lambda app: watch_mode.Watch(app, [comparison_of(plan)], plan.seed, waits=True))
    contest = game.scene.contest
    game.press("RETURN")
    while not contest.over:
        game.scene._play(7)  # The reruns belong to the scene's thread.
    game.frames()
    assert [measure.name for measure in contest.comparison.tested] == ["legs", "eaten"]
    assert "Two of the plan’s 3 conditions" in game.text
    for number, pair in ((0, contest.shown), (3, contest.reruns[2])):
        trials = [run_trial(plan.trial(condition, number)) for condition in plan.conditions[:2]]
        assert [world.state_hash() for world in pair.worlds] == [trial.columns["state_hash"] for trial in trials]
    assert comparison_of(plan, ["alone", "switched"]).sides == ("alone", "switched")
    with pytest.raises(SkittishError, match="switched"):
        comparison_of(plan, ["alone", "swiched"])


@pytest.mark.parametrize("reduced", [False, True])
def test_with_reduced_motion_a_time_lapse_is_a_series_of_stills(game, reduced):
    game.app.preferences.reduced_motion = reduced
    scene = watch(game, "wool", 3200, played=1)
    scene.pace.held, pictures = False, set()
    for _ in range(3):
        game.frames(2, 0.025)  # The sides take turns.
        view = scene.inspector.subjects[0].field.camera.view
        pictures.add(pygame.image.tobytes(game.app.canvas.surface.subsurface(view.scale_by(0.5)), "RGB"))
    assert len(pictures) == (1 if reduced else 3)


def test_a_round_is_drawn_in_a_window_that_is_taller_than_it_is_wide(launch):
    game = launch(size=(961, 1100))
    game.choose("Watch", "Every round")
    game.frames(3)
    assert "Left: " in game.text
