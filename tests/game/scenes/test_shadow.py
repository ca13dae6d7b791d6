import sys

from sim import shadow
from sim.campaign import forecast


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
    assert "continued" not in game.text
    game.choose("OK")
    monkeypatch.setitem(sys.modules, "torch", None)
    open_the_shadow(game)
    assert "pip install torch" in " ".join(game.text.split())


def test_after_continuing_the_notice_says_what_play_counted(game):
    game.choose("New hunt", "Start")
    game.press("D")
    game.play("chaser", 2)
    game.app.go_home()
    game.frames()
    game.choose("Continue")
    game.press("D")
    game.play(None)
    open_the_shadow(game)
    assert "since you continued" in " ".join(game.text.split())
