"""A hunt that is left between two nights, or was saved by 0.1.0, comes back as it was. So do challenges."""

import shutil
import threading

import pygame
import pytest

import sim
from game.scenes.campaign.bouts import CHALLENGES_LISTED
from sim.campaign import rules
from sim.campaign.bouts import Challenge
from sim.campaign.season import Season
from tests.game.samples import CHALLENGE, FOLDER, MARK


@pytest.fixture
def at_dawn(launch, brief):
    game = launch()
    game.choose("New hunt", "Start")
    game.play_nights("chaser", 1)
    return game


@pytest.fixture
def controls_may_end(monkeypatch):
    """No verdict comes until this is set."""
    judge, allowed = Season.judge, threading.Event()
    monkeypatch.setattr(Season, "judge", lambda *arguments: allowed.wait(60) and judge(*arguments))
    yield allowed
    allowed.set()


def continued(launch):
    game = launch()
    game.choose("Continue")
    return game


@pytest.mark.slow
def test_a_season_that_is_cut_off_passes_again_with_the_same_gift(launch, at_dawn):
    gift = at_dawn.scene.gifts[1]
    at_dawn.choose(gift.name)
    first = at_dawn.scene.playing.result()
    at_dawn.app.profile.folder.wait_for_writes()

    game = continued(launch)
    assert game.showing == "SeasonLapse"
    assert game.scene.playing.result().world.state_hash() == first.world.state_hash()
    game.frames(90, 0.1)
    assert (game.showing, game.hunt.progress.gifts, game.hunt.progress.chosen) == ("DuskCard", [gift.name], None)


@pytest.mark.slow
def test_quitting_at_dusk_comes_back_to_the_card_and_its_verdict(launch, at_dawn, controls_may_end):
    at_dawn.sleep()
    card, season = at_dawn.scene, at_dawn.scene.season
    assert "New move" in card.news
    at_dawn.app.close()
    controls_may_end.set()

    for _ in ("before the verdict", "after it"):
        game = continued(launch)
        assert (game.showing, game.scene.title, game.scene.news) == ("DuskCard", card.title, card.news)
        game.scene.judging.wait()
        game.frames()
        assert season.judge().sentence in game.text
        game.app.close()


@pytest.mark.slow
def test_a_verdict_that_is_cut_off_by_night_is_finished_later(launch, at_dawn, controls_may_end):
    at_dawn.sleep()
    at_dawn.press("RETURN")
    at_dawn.play("chaser", 0.5)
    at_dawn.app.close()

    game = continued(launch)
    ((past, judging),) = game.scene.judging
    game.press("ESCAPE")
    game.choose("The hunt so far")
    assert "Testing…" in game.text
    controls_may_end.set()
    judging.wait()
    game.frames()
    assert "Testing…" not in game.text
    assert past.verdict.controls


def test_a_released_hunt_shows_its_last_dawn(launch, tmp_path):
    (tmp_path / "profile").mkdir()
    shutil.copy(FOLDER / "hunt-1.npz", tmp_path / "profile" / "hunt.npz")
    game = continued(launch)
    game.press("ESCAPE")
    game.choose("The hunt so far", "Dawn 1")
    for words in ("You ate 31", "89 alive at dawn", "36% ± 26%", "69 starved"):
        assert words in game.text


def test_a_hunt_that_was_won_in_the_release_claims_no_points_that_it_was_not_given(launch, tmp_path):
    (tmp_path / "profile").mkdir()
    world = sim.World.load(FOLDER / "hunt-1.npz")
    won = {"night": rules.NIGHTS, "stage": "dawn", "stage_ends": world.tick}
    world.save(tmp_path / "profile" / "hunt.npz", extra=world.extra | won)
    game = continued(launch)
    game.play(None)
    assert "1,000 for sheep and dawns" in game.text
    assert "for the win" not in game.text


def test_challenges_are_listed_by_what_they_are_and_a_namesake_is_kept_once(game, tmp_path):
    challenge, path = Challenge.load(CHALLENGE), tmp_path / "ann.challenge"
    game.choose("Challenges")
    for mark in (MARK, MARK + 1, MARK + 1):
        challenge.marked(mark).save(path)
        game.post(pygame.DROPFILE, file=str(path))
        game.frames()
        game.press("ESCAPE")
    *labels, _ = (row.label for row in game.scene.menu.rows)
    assert sorted(labels) == [f"Blackfleece  ·  The moor  ·  {mark} to beat" for mark in (MARK, MARK + 1)]


def test_every_challenge_in_the_folder_can_be_reached_and_a_damaged_one_says_why(game):
    game.app.profile.challenges.mkdir(parents=True)
    for number in range(CHALLENGES_LISTED + 1):
        (game.app.profile.challenges / f"{number}.challenge").write_text("no")
    game.choose("Challenges", "Older", "A file that cannot be opened")
    assert "That challenge cannot be opened" in game.text
