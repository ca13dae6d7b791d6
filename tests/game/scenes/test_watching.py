"""Watch mode, the inspector and replays, driven through the real scenes."""

import os
from itertools import combinations

import pygame
import pytest

import sim
from game.inspector.pace import FULL_SPEED
from game.scenes.sandbox import Sandbox
from game.scenes.watching.single import Replay, Solo
from game.ui import theme
from game.ui.canvas import lettering
from sim.replay import Recording, library, verify
from tests.game.watch_tour import pages, tour

SMALLEST_TEXT = {1: 17, 1.3: 21}


def sandbox(game, preset="meadow", **settings):
    game.app.switch(lambda app: Sandbox(app, sim.World(sim.preset(preset, settings), seed=1, player=True)))
    game.frames()
    return game.scene


@pytest.mark.parametrize("text_size", [1, 1.3])
@pytest.mark.slow
def test_in_every_view_text_is_in_the_window_and_clear_of_other_text(game, text_size):
    game.app.preferences.text_size = text_size
    for screen in tour(game, ticks=300):
        canvas = game.app.canvas
        assert [text for text, box in canvas.written if not canvas.area.contains(box)] == [], screen
        inked = [(text, box.scale_by(1, 0.6)) for text, box in canvas.written]
        assert [(a, b) for (a, first), (b, second) in combinations(inked, 2) if first.colliderect(second)] == [], screen
        if game.showing in ("Watch", "Dots"):
            least = lettering("x", "body", round(SMALLEST_TEXT[text_size] * canvas.scale), theme.TEXT).height
            assert [text for text, box in canvas.written if text and box.height * canvas.scale < least - 1] == [], (
                screen
            )


@pytest.mark.slow
@pytest.mark.parametrize("speed", [0.5, 8, FULL_SPEED])
def test_a_world_is_watched_as_it_would_run_at_any_speed_with_any_panel(game, speed):
    world, plain = (sim.World(sim.preset("paper"), seed=5) for _ in range(2))
    game.app.switch(lambda app: Solo(app, world, None, None))
    game.scene.pace.speed = speed
    game.frames(3, 0.1)
    for _ in pages(game, ""):
        game.press("T", "F")
    game.press("N")
    plain.run(world.tick)
    assert world.tick > 0
    assert world.state_hash() == plain.state_hash()


def test_holding_stops_the_hunt_and_a_step_is_one_tick(game):
    world = sandbox(game).hunt.world
    game.press("H")
    moment = world.moment
    game.frames(5)
    assert world.moment == moment
    game.press("N", "N")
    assert (world.tick, world.phase) == (2, 0)
    game.press("H")
    assert world.phase > 0


def test_the_pause_menu_leads_into_the_inspector_and_out_again(game):
    game.choose("New hunt", "Start")
    game.press("P")
    game.choose("Look closer")
    game.press("N")
    game.frames(2, 0.1)
    assert "at tick 1\n" in game.text
    game.press("P")
    game.choose("Stop looking")
    game.frames(3, 0.1)
    assert game.hunt.world.tick > 1
    assert "at tick" not in game.text


@pytest.mark.parametrize("way_in", ["menu", "click"])
@pytest.mark.parametrize("held_before", [False, True])
def test_looking_closer_holds_a_hunt_and_escape_leaves_time_as_it_was(game, way_in, held_before):
    scene = sandbox(game)
    game.press(*"H" * held_before)
    if way_in == "click" or held_before:
        place = min(scene.field.flock.places, key=lambda place: abs(place - scene.field.player.place))
        game.click(tuple(map(round, scene.field.camera.project(place.real, place.imag))))
    else:
        game.press("P")
        game.choose("Look closer")
    assert (scene.inspector.page, scene.pace.held) == ("mind", True)
    game.press("ESCAPE")
    assert (scene.inspector.page, scene.pace.held) == (None, held_before)


def test_a_click_inspects_that_sheep_and_the_camera_can_follow_it_until_it_dies(game):
    scene = sandbox(game)
    game.press("N")
    field, flock = scene.field, scene.field.flock
    row = min(range(len(flock.sheep)), key=lambda row: abs(flock.places[row] - field.player.place - 4))
    x, y = field.camera.project(flock.places[row].real, flock.places[row].imag)
    game.click((round(x), round(y - 0.3 * field.camera.figure)))
    assert f"Sheep {flock.sheep['id'][row]}\n" in game.text
    assert "Reward: none yet" in game.text
    game.press("F")
    game.frames(20, 0.1)
    assert abs(complex(field.camera.x, field.camera.y) - flock.places[row]) < 0.1
    scene.hunt.world.cull(10**4)
    field.stale = True
    game.frames(3, 0.1)
    assert scene.inspector.followed is None


@pytest.mark.parametrize("merge", ["random", "euclidean", "absolute-difference"])
def test_every_page_and_tint_outlives_the_flock(game, merge):
    world = sim.World(sim.preset("paper", {"mating.merge": merge, "mating.shows": "display"}), seed=1)
    game.app.switch(lambda app: Solo(app, world, None, None))
    game.press("7")
    assert ("nothing to chart" in game.text) == (merge != "absolute-difference")
    game.press("1")
    world.cull(10**4)
    game.frames(3, 0.1)
    assert ": culled" in game.text
    game.press("ESCAPE")
    for _ in pages(game, ""):
        game.press("T")
    assert "0 of the 100 founders’ lines are left" in game.text


@pytest.mark.slow
def test_a_sandbox_is_recorded_with_its_changes_and_a_replay_can_be_taken_over(game):
    scene = sandbox(game)
    world, (path,) = scene.hunt.world, scene.inspector.exports.paths
    game.play("chaser", 12)
    world.configure({"learning.rate": 0})
    scene.pace.speed = FULL_SPEED
    game.frames(2)
    game.app.go_home()
    assert verify(Recording(path)).state_hash() == world.state_hash()

    game.choose("Watch", "Recordings", path.stem[:10])
    game.press("H", "RIGHT")
    replay = game.scene
    assert "0:10 / " in game.text
    game.click((replay.track.right + 5, replay.track.centery))
    assert replay.world.state_hash() == world.state_hash()
    game.click(replay.track.midleft)
    game.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=pygame.BUTTON_LEFT)
    game.press("RIGHT")
    here = replay.world.state_hash()
    game.press("RETURN")
    (branch,) = game.scene.inspector.exports.paths
    assert game.showing == "Sandbox"
    game.app.go_home()
    assert Recording(branch).hashes[0] == here
    assert verify(Recording(path)).state_hash() == world.state_hash()


def test_a_replay_under_other_rules_says_so(game, monkeypatch):
    (path,) = sandbox(game).inspector.exports.paths
    game.play("chaser", 1)
    game.app.go_home()
    real = sim.World.play
    monkeypatch.setattr(sim.World, "play", lambda self, substeps, by: real(self, substeps, None))
    game.app.switch(lambda app: Replay(app, Recording(path)))
    game.frames(15, 0.1)
    assert "Exact playback is impossible" in game.text


def test_the_keys_export_and_keep(game):
    scene = sandbox(game)
    game.press("O", "F12", "K")
    exported = {path.suffix: path for path in game.app.profile.exports.iterdir()}
    assert len(sim.Flock.load(exported[".flock"])) == scene.hunt.world.population
    assert exported[".csv"].read_text(encoding="utf-8-sig").startswith("tick,sheep,wolves,")
    assert pygame.image.load(exported[".png"]).size == (960, 540)
    assert library.is_kept(scene.inspector.exports.paths[0])


def test_pruning_takes_the_oldest_and_never_one_that_is_kept_or_renamed(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "BUDGET_BYTES", 25)
    paths = [
        tmp_path / name for name in ("mine.replay", *(f"2020-01-0{day}_120000_hunt.replay" for day in range(1, 6)))
    ]
    for age, path in enumerate(paths):
        path.write_bytes(bytes(10))
        os.utime(path, (age, age))
    library.keep(paths[1])
    library.prune(tmp_path)
    assert [path.exists() for path in paths] == [True, True, False, False, True, True]
