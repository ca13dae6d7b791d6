"""The title and its menus while the engine compiles."""

import gc
import threading

import pytest

import sim
from game.scenes.loading import Loading
from tests.processes import ROOT


@pytest.fixture
def compiling(launch, monkeypatch):
    """Opens the game on an engine that is half compiled until `finish`. No world can be made before that."""
    done = threading.Event()

    def warm_up(progress, **_):
        progress(0.5)
        done.wait()

    def open_game():
        game = launch()
        monkeypatch.setattr(sim, "warm_up", warm_up)
        for name in ("__init__", "load"):
            monkeypatch.setattr(sim.World, name, lambda *_, **__: pytest.fail("The window would freeze."))
        game.app.switch(lambda app: Loading(app, app.home, early=True))
        while game.showing == "Loading":
            game.frames()
        return game

    def finish(game):
        monkeypatch.undo()
        done.set()
        while not game.app.engine.ready:
            game.frames()

    yield open_game, finish
    done.set()
    gc.unfreeze()


@pytest.mark.slow
def test_every_row_of_every_menu_works_or_waits(compiling, tmp_path):
    for folder, sample in (("challenges", "moor-1.challenge"), ("replays", "meadow-1.replay")):
        (tmp_path / "profile" / folder).mkdir(parents=True)
        (tmp_path / "profile" / folder / sample).write_bytes((ROOT / "tests" / "samples" / sample).read_bytes())
    game, seen = compiling[0](), set()
    assert "Waking the flock" in game.text

    def explore():
        scene = game.scene
        seen.add(game.showing)
        for row in scene.menu.rows if hasattr(scene, "menu") else ():
            if row.label not in ("Back", "Done", "Quit") and not row.value:
                row.accept()
                game.frames()
                if game.scene is not scene:
                    explore()
                    game.press("ESCAPE")
                assert game.scene is scene

    explore()
    assert seen >= {"NewHunt", "FieldGuide", "Challenges", "Asking", "Recordings", "Settings", "Bindings", "Waiting"}


def test_a_hunt_that_was_asked_for_begins_once_it_can(compiling):
    open_game, finish = compiling
    game = open_game()
    game.choose("New hunt", "Start")
    assert game.showing == "Waiting"
    finish(game)
    assert game.showing == "Nights"


@pytest.mark.slow
@pytest.mark.parametrize(("row", "then"), [("Continue", "Nights"), ("New hunt", "NewHunt")])
def test_a_saved_hunt_is_offered_and_not_forgotten(compiling, launch, row, then):
    earlier = launch()
    earlier.choose("New hunt", "Start")
    earlier.press("D")
    earlier.app.close()
    open_game, finish = compiling
    game = open_game()
    game.choose(row)
    finish(game)
    assert game.showing == then
    assert then == "Nights" or game.scene.replacing


def test_the_title_comes_alive_without_moving_the_focus(compiling):
    open_game, finish = compiling
    game = open_game()
    game.focus("Settings")
    finish(game)
    assert game.scene.menu.focused.label == "Settings"
    assert "Waking" not in game.text
    assert game.scene.world.population
