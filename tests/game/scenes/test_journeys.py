"""Whole games, from the title screen, through the real scenes."""

import gc
import math
from types import SimpleNamespace

import pygame
import pytest

import sim
from game import app
from game.scenes.loading import Loading
from game.scenes.sandbox import Sandbox
from sim import shadow
from sim.campaign import rules
from sim.campaign.bouts import Terms
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage
from tests.campaign.brief import standing


@pytest.mark.slow
def test_from_the_title_to_a_win_a_rematch_and_endless_play(game, brief):
    game.choose("New hunt", "Start")
    game.play_nights("chaser", 1)
    assert "Your pack copies you" in game.text
    gift = game.scene.gifts[0].name
    game.sleep()
    game.scene.judging.wait()
    game.frames()
    assert game.scene.judging.result().sentence in game.text
    assert "New move" in game.text
    game.press("RETURN")
    game.play_nights("chaser", rules.NIGHTS - 1)
    assert "You saw all 6 dawns" in game.text
    assert f"{rules.WIN_POINTS:,} for the win" in game.text
    (best,) = game.app.profile.bests.hunts
    assert (best.score, best.dawns, best.difficulty) == (game.hunt.progress.score, 6, "normal")

    game.choose("Statistics")
    assert f"Gifts: {gift}, " in game.text
    game.choose("Save your shadow", "OK", "Back", "Then and now")
    assert shadow.load(*game.app.profile.exports.iterdir()) == game.hunt.shadow()
    counts = []
    for _ in range(2):
        bout = game.scene.hunt
        game.play("chaser")
        counts.append(bout.caught)
    assert "caught {} of the founders and {} of their descendants".format(*counts) in game.text
    game.choose("OK", "Hunt on")
    game.sleep()
    assert (game.hunt.progress.night, game.hunt.running) == (7, True)


@pytest.mark.slow
def test_a_flock_saved_as_a_challenge_is_hunted_by_a_friend_from_the_same_start(launch, brief, tmp_path):
    game = launch()
    game.choose("New hunt", "Start")
    game.play_nights("chaser", 1)
    game.sleep()
    game.press("RETURN", "D")
    game.hunt.progress.belly = 0
    game.play(None)
    game.choose("Challenge")
    bout, start = game.scene.hunt, game.scene.hunt.world.state_hash()
    game.play("chaser")
    (path,) = game.app.profile.challenges.iterdir()
    game.choose("OK", "Title")
    for dropped, words in ((tmp_path, "cannot be opened"), (path, f"caught {bout.caught} in")):
        game.post(pygame.DROPFILE, file=str(dropped))
        game.frames()
        assert words in game.text
        game.press("ESCAPE")
    game.choose("Challenges", Terms.read(path).summary, "Hunt it")
    assert game.scene.hunt.world.state_hash() == start
    game.play("chaser")
    assert "A draw" in game.text


@pytest.mark.slow
def test_a_time_lapse_shows_the_season_that_is_played_and_ends_by_itself(game, brief):
    game.choose("New hunt", "Start")
    game.play_nights("chaser", 1)
    game.press("RETURN")
    lapse = game.scene
    lapse.playing.wait()
    for _ in range(99):
        game.app.advance(0.1)
    lapse.shown.run(rules.SEASON_TICKS)
    assert game.showing == "DuskCard"
    assert lapse.shown.world.deaths["eaten"] == lapse.season.samples[-1]["eaten"] > 0


def test_a_land_is_closed_until_its_goal_has_been_met(launch):
    game = launch()
    game.choose("New hunt", "Land", "Start")
    assert "Meet the goal of a black flock to open it" in game.text
    game.app.profile.guide_file.parent.mkdir(exist_ok=True)
    game.app.profile.guide_file.write_text('{"format": 1, "goals_met": ["Blackfleece"]}')
    game = launch()
    game.choose("New hunt", "Land", "Start")
    assert (game.hunt.land.name, game.hunt.progress.goal) == ("The downs", "Longhorn")


def test_starving_offers_the_same_hunt_again_and_leaves_nothing_to_continue(game):
    game.choose("New hunt", "Start")
    start = game.hunt.world.state_hash()
    for row in ("Try again", "Title"):
        assert game.hunt.world.state_hash() == start
        game.press("D")
        game.hunt.progress.belly = 0.01
        game.play(None)
        assert "You starved on night 1" in game.text
        game.choose(row)
    assert "New hunt" in game.text
    assert "Continue" not in game.text


def test_wiping_out_the_flock_is_a_loss_that_still_has_an_ending(game):
    game.choose("New hunt", "Start")
    game.press("D")
    game.hunt.world.cull(game.hunt.world.population)
    game.play(None)
    assert "The flock is gone on night 1" in game.text
    game.choose("Statistics")
    assert "No season has passed" in game.text


def test_closing_the_window_mid_night_and_continuing_resumes_exactly(launch):
    first = launch()
    first.choose("New hunt", "Start")
    first.play("chaser", 8)
    left = standing(first.hunt)
    first.post(pygame.QUIT)
    first.app.advance(0)
    assert not first.app.running
    first.app.close()

    second = launch()
    second.choose("Continue")
    second.frames(30)  # it waits for the player
    assert standing(second.hunt) == left
    assert f"{math.ceil(second.hunt.seconds_left)} s until dawn" in second.text


@pytest.mark.slow
def test_each_dawn_is_saved_without_a_clean_exit(launch, brief):
    first = launch()
    first.choose("New hunt", "Start")
    first.play("chaser")
    first.app.profile.folder.wait_for_writes()
    second = launch()
    second.choose("Continue")
    second.play(None)
    assert second.hunt.progress.stage is Stage.DAWN
    second.press("SPACE")  # A bite that comes too late.
    assert "Dawn 1" in second.text


def test_a_timed_run_does_not_count_the_wait_for_its_world(game, monkeypatch):
    def slowly(window):
        waits.append(60)
        return Sandbox(window, world)

    world, waits = sim.World(sim.preset("meadow"), seed=1, player=True), []
    monkeypatch.setattr(app, "time", SimpleNamespace(perf_counter=lambda: sum(waits), sleep=waits.append))
    game.app.switch(lambda window: Loading(window, slowly))
    game.app.run(seconds=0.5)
    gc.unfreeze()
    assert world.tick == 2


@pytest.mark.slow
def test_the_next_hunt_keeps_a_copy_of_the_won_one(game, brief):
    game.choose("New hunt", "Start")
    game.hunt.progress.night = rules.NIGHTS
    game.play_nights("chaser", 1)
    assert "You missed your goal" in game.text
    game.choose("Next hunt")
    assert (game.hunt.progress.seed, game.hunt.progress.goal) == (2, "Blackfleece")
    game.app.close()
    assert len(list(game.app.profile.saves.replaced.iterdir())) == 1


def test_a_page_opened_by_a_slip_of_the_finger_holds_the_night(game):
    game.choose("New hunt", "Start")
    game.press("D", "2")
    moment = game.hunt.world.moment
    game.frames(3)
    assert game.hunt.world.moment == moment
    game.press("ESCAPE")
    assert (game.showing, game.hunt.world.moment) == ("Nights", moment + 1)


def test_a_typed_seed_gives_that_seeds_world(game):
    game.choose("New hunt")
    game.press("4", "2", "7", "BACKSPACE", "RETURN", "RETURN")
    assert game.hunt.world.state_hash() == Campaign.begin(42).world.state_hash()


@pytest.mark.slow
def test_the_first_night_teaches_each_thing_until_it_is_done(game, brief):
    game.choose("New hunt", "Start")
    game.frames(5)
    assert "Stalk with W A S D" in game.text
    assert game.hunt.world.tick == game.hunt.world.phase == 0
    game.hold("D")
    game.frames(70)
    assert "press Space to bite" in game.text
    game.release("D")
    game.play("chaser")
    assert not game.app.preferences.prompts


def test_a_new_move_is_taught_when_it_would_be_of_use_until_it_has_been_made(game):
    game.app.preferences.prompts = False
    game.choose("New hunt", "Start")
    game.hunt.world.configure({"player.moves": ["pounce"]})
    game.hold("D")
    game.frames(3)
    assert "to pounce" in game.text
    while "pounce" not in game.hunt.progress.moves_made:
        game.press("E")
    assert "to pounce" not in game.text


@pytest.mark.parametrize("preset", ["moor", "meadow", "paper", "poster"])
def test_the_sandbox_plays_any_preset_and_switches_rules_live(game, preset):
    game.choose("Sandbox")
    while game.scene.preset != preset:
        game.choose("World")
    game.choose("Start")
    game.play("chaser", 3)
    world = game.hunt.world
    assert world.config == sim.preset(preset)
    game.press("ESCAPE")
    game.choose("Change the rules", "Learning", "Mate choice")
    assert (world.config.learning.rate, world.config.mating.merge) == (0, "random")
    game.choose("Learning", "Mate choice")
    assert world.config == sim.preset(preset)
    game.choose("Lifespan")
    assert world.config.sheep.lifespan == 2 * sim.preset(preset).sheep.lifespan
    assert f"Lifespan\n{world.config.sheep.lifespan / world.config.pace.ticks_per_second:g} seconds" in game.text


def test_a_sandbox_that_dies_out_says_why_and_can_start_again(game):
    game.choose("Sandbox", "Start")
    game.hunt.world.configure({"sheep.living_cost": 50})
    game.play(None, 10)
    assert f"{game.hunt.world.deaths['starved']} starved" in game.text
    game.choose("Start again")
    assert game.hunt.world.config == sim.preset("moor")


@pytest.mark.slow
def test_a_dawn_is_saved_before_its_card_opens(game, brief):
    game.choose("New hunt", "Start")
    game.press("D")
    while not game.scene.learning:
        game.app.advance(app.FRAME)
    game.scene.learning.wait()
    game.frames()
    (save,) = game.app.profile.saves.latest_first()
    assert (game.showing, save.campaign.progress.stage) == ("Nights", Stage.DAWN)
