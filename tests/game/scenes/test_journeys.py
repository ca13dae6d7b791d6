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
from sim.campaign import rules
from sim.campaign.progress import Stage


@pytest.mark.slow
def test_from_the_title_to_a_win_a_rematch_and_endless_play(game):
    game.choose("New hunt")
    game.focus("Difficulty")
    game.press("LEFT")
    game.choose("Start")
    game.press("D")
    for night in range(1, rules.NIGHTS + 1):
        game.play("shepherd")
        assert f"Dawn {night}" in game.text
        assert game.hunt.progress.dawn.change in game.text
        game.press("RETURN")
    assert "You saw the sixth dawn" in game.text
    (best,) = game.app.profile.bests.hunts
    assert (best.score, best.dawns, best.difficulty) == (game.hunt.progress.score, 6, "gentle")

    game.choose("Hunt the founders")
    game.play("chaser")
    assert "of the founders in 20 seconds" in game.text
    game.choose("Back", "Hunt on")
    game.play(None, 5)
    assert (game.hunt.progress.night, game.hunt.running) == (7, True)


def test_from_the_title_to_starving_which_leaves_nothing_to_continue(game):
    game.choose("New hunt", "Start")
    game.press("D")
    game.play(None)
    assert "You starved on night 1" in game.text
    game.choose("Title")
    assert "New hunt" in game.text
    assert "Continue" not in game.text


def test_wiping_out_the_flock_is_a_loss_that_still_has_an_ending(game):
    game.choose("New hunt", "Start")
    game.press("D")
    game.hunt.world.cull(game.hunt.world.population)
    game.play(None)
    game.scene.verdict.result()
    game.frames()
    assert "The flock is gone on night 1" in game.text
    assert "control flocks lived" in game.text


def test_closing_the_window_mid_night_and_continuing_resumes_exactly(launch):
    first = launch()
    first.choose("New hunt", "Start")
    first.play("chaser", 8)
    left = (first.hunt.world.state_hash(), first.hunt.progress.model_copy(deep=True))
    first.post(pygame.QUIT)
    first.app.advance(0)
    assert not first.app.running
    first.app.close()

    second = launch()
    second.choose("Continue")
    second.frames(30)  # it waits for the player
    assert (second.hunt.world.state_hash(), second.hunt.progress) == left
    assert f"{math.ceil(second.hunt.seconds_left)} s until dawn" in second.text


def test_each_dawn_is_saved_without_a_clean_exit(launch):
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


def test_a_typed_seed_gives_that_seeds_world(game):
    game.choose("New hunt")
    game.press("4", "2", "7", "BACKSPACE", "RETURN", "RETURN")
    assert game.hunt.world.state_hash() == sim.World(sim.preset("meadow"), seed=42, player=True).state_hash()


def test_the_first_night_teaches_each_thing_until_it_is_done(game):
    game.choose("New hunt", "Start")
    game.frames(5)
    assert "Stalk with W A S D" in game.text
    assert game.hunt.world.tick == game.hunt.world.phase == 0
    game.hold("D")
    game.frames(12, 0.1)
    assert "press Space to bite" in game.text
    game.release("D")
    game.play("chaser")
    assert not game.app.preferences.prompts


@pytest.mark.parametrize("preset", ["meadow", "paper", "poster"])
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
    assert game.hunt.world.config == sim.preset("meadow")
