import pygame
import pytest

import sim
from game.scenes.sandbox import Sandbox
from sim.replay import Recording, verify

FIRST, SECOND = 3, 8  # Two gamepads.


def press(game, gamepad, name):
    for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        game.post(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"), instance_id=gamepad)
    game.frames()


def tilt(game, gamepad, axis, share):
    axis = getattr(pygame, f"CONTROLLER_AXIS_LEFT{axis}")
    game.post(pygame.CONTROLLERAXISMOTION, axis=axis, value=int(32767 * share), instance_id=gamepad)


def play(game, frames):
    for _ in range(frames // 6):
        game.frames(seconds=0.1)


@pytest.fixture
def pair(game):
    config = sim.preset("moor", {"terrain.map": ["." * 60] * 40, "sheep.initial": 30})
    game.app.switch(lambda app: Sandbox(app, sim.World(config, seed=1, player=True)))
    game.press("ESCAPE")
    game.choose("Hunt together")
    press(game, SECOND, "A")
    assert (game.showing, len(game.hunt.world.pack)) == ("Sandbox", 2)
    return game


@pytest.mark.parametrize("first", ["keyboard", "gamepad"])
def test_each_person_steers_only_their_own_wolf(pair, first):
    before = pair.hunt.world.pack
    pair.hold("W") if first == "keyboard" else tilt(pair, FIRST, "Y", -1)
    tilt(pair, SECOND, "X", 1)
    play(pair, 30)
    east, south = (pair.hunt.world.pack[axis] - before[axis] for axis in "xy")
    assert east[0] == 0 < east[1]
    assert south[0] < 0 == south[1]
    press(pair, SECOND, "Y")
    assert list(pair.hunt.world.pack["move"]) == [sim.NOBODY, sim.model.terms.MOVES.index("howl")]


@pytest.mark.slow
def test_both_wolves_stay_in_view_and_the_hunt_replays(pair, tmp_path):
    camera, world = pair.scene.field.camera, pair.hunt.world
    for way, key in ((1, "W"), (-1, "S")):
        pair.hold(key)
        tilt(pair, SECOND, "Y", way)
        play(pair, 240)
        pair.release(key)
        assert all(camera.view.collidepoint(camera.project(*place)) for place in world.pack[["x", "y"]].tolist())
        assert (camera.level > 0) == (way > 0)
    pair.app.go_home()
    (path,) = tmp_path.rglob("*.replay")
    assert verify(Recording(path)).state_hash() == world.state_hash()


@pytest.mark.parametrize("how", ["asking", "unplugging"])
def test_the_second_can_leave_and_join_again(pair, how):
    if how == "asking":
        press(pair, SECOND, "START")
        pair.choose("Hunt alone")
    else:
        pair.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=SECOND)
        pair.frames()
        pair.choose("Resume")
    tilt(pair, SECOND, "X", 1)
    play(pair, 12)
    assert len(pair.hunt.world.pack) == 1
    assert pair.hunt.world.player.x > 30
    pair.press("ESCAPE")
    pair.choose("Hunt together")
    press(pair, FIRST, "A")
    assert len(pair.hunt.world.pack) == 2


def test_a_hidden_sheep_shows_to_either_wolf():
    overrides = {"terrain.map": ["." + "*" * 39] * 4, "sheep.initial": 20, "genes.instincts": ["hide: alarmed 9"]}
    world = sim.World(
        sim.preset("moor", overrides | {"pack.size": 2, "body.hidden_min": 3, "body.hidden_max": 3}), 1, player=True
    )
    world.place_wolf(30, 2, wolf=1)
    world.place_threats([(20, 2, 30)])
    world.play(48, [sim.Command()] * 2)
    hidden = world.sheep[world.sheep["crouched"]]
    assert set(hidden["seen"][abs(hidden["x"] - 30) < 2]) == {True}
    assert set(hidden["seen"][abs(hidden["x"] - 15) < 7]) == {False}


@pytest.mark.slow
def test_the_sandbox_charts_a_hosts_own_gene(game):
    world = sim.World(sim.preset("moor", {"body.own.armour": 0.5}), seed=1, player=True)
    game.app.switch(lambda app: Sandbox(app, world))
    for sheep in world.sheep[world.sheep["armour"] < 0.5]:  # The page of spreads shows the traits that moved most.
        world.kill(sheep["id"])
    play(game, 60)
    pages = []
    for page in "12345678":
        game.press(page)
        pages.append(game.text.lower())
    assert f"armour {world.sheep['armour'].mean():.0%}" in pages[5]
