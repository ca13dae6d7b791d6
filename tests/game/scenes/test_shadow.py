import sys

import pytest

import sim
from sim import shadow
from sim.campaign import forecast
from sim.replay import Recording


def starve_after(game, hunter, nights):
    game.choose("New hunt", "Start")
    game.press("D")
    for _ in range(nights):
        game.play(hunter)
        game.press("RETURN")
    game.play(None)
    assert "You starved" in game.text


def open_the_shadow(game):
    game.choose("Let your shadow hunt")
    if game.showing == "Shadow":
        game.scene.work.wait()
    game.frames(2)


@pytest.mark.slow
def test_the_ending_learns_a_shadow_saves_it_and_shows_what_it_breeds(game, monkeypatch):
    monkeypatch.setattr(forecast, "GENERATIONS", 20)
    starve_after(game, "light-eater", 1)
    game.scene.verdict.result()
    before = game.hunt.world.state_hash()
    open_the_shadow(game)
    text = " ".join(game.text.split())
    assert "Your shadow goes for light" in text
    assert "darker" in text
    (path,) = game.app.profile.exports.glob("*.shadow")
    assert shadow.load(path).appetite["wool"] > 10
    game.choose("Back")
    assert (game.showing, game.hunt.world.state_hash()) == ("Ending", before)


def test_too_little_play_or_no_torch_gets_a_notice(game, monkeypatch):
    starve_after(game, None, 0)
    open_the_shadow(game)
    assert "Too little play" in game.text
    assert "is gone" not in game.text
    game.choose("OK")
    monkeypatch.setitem(sys.modules, "torch", None)
    open_the_shadow(game)
    assert "pip install torch" in " ".join(game.text.split())


def continue_and_starve(game):
    game.choose("Continue")
    game.hunt.progress.belly = 0.001
    game.press("D")
    while game.showing != "Ending":
        game.press("RETURN") if game.showing == "DawnCard" else game.play(None)


@pytest.mark.slow
@pytest.mark.parametrize("crash", [False, True])
def test_after_continuing_the_shadow_learns_from_all_of_that_hunt_and_no_other(launch, monkeypatch, crash):
    def count_kills(paths, _progress):
        recordings = list(map(Recording, paths))
        raise sim.SkittishError(f"Kills: {[len(recording.history.kills) for recording in recordings]}.")

    monkeypatch.setattr("game.scenes.campaign.shadow.learn_from", count_kills)
    game, kills = launch(), []
    for hunter, rows in (("stalker", ("New hunt", "Start")), ("chaser", ("New hunt", "Start", "Replace it"))):
        game.choose(*rows)  # The first is another attempt at the same seed.
        game.play(hunter, 10)
        kills = [game.hunt.world.player.kills]
        game.app.go_home()
    game.choose("Continue")
    game.play("chaser")
    if crash:  # The dawn was saved, and the recording runs on past it.
        game.press("RETURN")
        game.play(None, 1)
        game.scene.inspector.exports.flushed()
        game.app.profile.folder.wait_for_writes()
    kills.append(game.hunt.world.player.kills - kills[0])
    if not crash:
        game.app.close()
    continue_and_starve(later := launch())
    open_the_shadow(later)
    assert min(kills) > 0
    assert f"Kills: {[*map(int, kills), 0]}." in later.text


def test_if_an_earlier_recording_is_gone_the_notice_says_so(game):
    game.choose("New hunt", "Start")
    game.play("chaser", 2)
    (first,) = game.scene.inspector.exports.paths
    game.app.go_home()
    first.unlink()
    continue_and_starve(game)
    open_the_shadow(game)
    assert "start of this hunt is gone" in game.text
