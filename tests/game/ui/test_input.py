"""Keys, mouse and gamepad."""

import ctypes
import itertools
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from game import app
from game.inspector import pace
from game.ui import controls
from game.ui.preferences import BUTTONS, KEYS, Control, Preferences
from game.ui.window import in_pixels, open_window
from sim.model.terms import MOVES
from tests.game.samples import FOLDER


@pytest.fixture
def field(game):
    game.choose("Sandbox", "Start")
    return game


def place(game):
    return complex(game.hunt.world.player.x, game.hunt.world.player.y)


def move_with(game, *keys):
    before = place(game)
    for key in keys:
        game.hold(key)
    game.frames()
    for key in keys:
        game.release(key)
    return place(game) - before


@pytest.mark.parametrize(
    ("keys", "way"), [(("W", "UP"), -1j), (("A", "LEFT"), -1), (("S", "DOWN"), 1j), (("D", "RIGHT"), 1)]
)
def test_the_wolf_moves_in_the_frame_that_reads_the_key(field, keys, way):
    for key in keys:
        step = move_with(field, key)
        assert step / abs(step) == pytest.approx(way)


def test_keys_go_by_their_place_and_not_their_letter(field):
    before = place(field)
    field.post(pygame.KEYDOWN, scancode=pygame.KSCAN_W, key=pygame.K_COMMA, unicode=",", mod=0)  # as on Dvorak
    field.frames()
    assert ((place(field) - before).imag < 0, field.scene.pace.speed) == (True, 1)


def test_hints_name_keys_as_the_keyboard_in_use_does(field, monkeypatch):
    dvorak = {pygame.KSCAN_W: "Comma", pygame.KSCAN_H: "D", pygame.KSCAN_N: "B"}
    monkeypatch.setattr(controls, "key_name", lambda scancode: dvorak.get(scancode, "?"))
    field.frames()
    assert "Move with Comma" in field.text
    field.press("H", "5")
    assert "Held (D)" in field.text
    assert "B step · " in field.text


def test_the_desktops_shortcuts_are_not_the_games_keys(field):
    for key in "MH":
        field.hold(key, mod=pygame.KMOD_LGUI)
    field.frames()
    assert (field.app.preferences.muted, field.scene.pace.held) == (False, False)
    field.app.preferences.keys[Control.RUN] = pygame.KSCAN_LGUI
    before = place(field)
    field.hold("D", mod=pygame.KMOD_LGUI)
    field.frames()
    assert place(field).real > before.real


def test_text_input_is_on_only_where_a_seed_can_be_typed(launch, monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append(False))
    launch().choose("Sandbox", "Start")
    assert states == [False, True, False]


def test_running_is_faster_and_a_diagonal_is_not(field):
    stalk, diagonal, run = (abs(move_with(field, *keys)) for keys in (["D"], ["D", "S"], ["D", "LSHIFT"]))
    assert diagonal == pytest.approx(stalk, rel=0.02)
    assert run > 1.5 * stalk


@pytest.mark.parametrize("move", MOVES)
def test_each_move_has_a_key_and_a_button(field, move):
    for press in (
        lambda: field.post(pygame.KEYDOWN, scancode=KEYS[move], mod=0),
        lambda: field.post(pygame.CONTROLLERBUTTONDOWN, button=BUTTONS[move]),
    ):
        press()
        field.app.controls.read(pygame.event.get()[-1])
        assert field.app.controls.command().moves == (move,)
        field.app.controls.release_all()


def test_released_bindings_are_kept_and_the_moves_take_what_is_free():
    released = json.loads((FOLDER / "settings-1.json").read_bytes())
    released["keys"]["bite"] = pygame.KSCAN_E
    preferences = Preferences.checked(released, "settings.json")
    for device, bindings in (("keys", preferences.keys), ("buttons", preferences.buttons)):
        assert released[device].items() < bindings.items()
        assert len(set(bindings.values())) == len(bindings)


def test_a_tap_shorter_than_a_frame_still_bites(field):
    field.press("SPACE")
    assert field.hunt.world.player.recovering or field.hunt.world.player.kills


def test_the_key_that_closes_a_menu_does_not_bite(field):
    field.press("ESCAPE")
    field.hold("SPACE")
    field.frames(3)
    assert field.showing == "Sandbox"
    assert not field.hunt.world.player.recovering
    assert not field.hunt.world.player.kills


@pytest.mark.parametrize("cause", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_losing_focus_or_a_gamepad_pauses_and_lets_go_of_everything(field, cause):
    field.hold("D")
    field.tilt("LEFTY", 1)
    field.frames()
    field.post(cause)
    before = field.hunt.world.state_hash(), place(field)
    field.frames(20)
    assert field.showing == "Pause"
    assert field.hunt.world.state_hash() == before[0]
    field.press("P")
    field.frames(3)
    assert (field.showing, place(field)) == ("Sandbox", before[1])


@pytest.mark.slow
def test_frame_rate_speed_zoom_and_panels_do_not_change_the_world(launch, monkeypatch):
    monkeypatch.setattr(pace, "STEPPING_BUDGET", 60)
    hashes = set()
    for frames, seconds, keys in ((120, 1 / 60, ""), (20, 0.1, "TAB MINUS"), (10, 0.05, "PERIOD PERIOD EQUALS")):
        game = launch()
        game.choose("Sandbox", "Start")
        for key in ["D", *keys.split()]:
            game.hold(key)
        game.frames(frames, seconds)
        hashes.add(game.hunt.world.state_hash())
    assert len(hashes) == 1


def test_a_slow_machine_slows_the_world_still_answers_each_key_and_builds_no_backlog(field):
    field.scene.pace.budget = 1e-9
    field.frames(10, 0.1)
    assert move_with(field, "D").real > 0
    field.scene.pace.budget = 60
    field.frames()
    assert field.hunt.world.tick <= 1


def test_after_a_stall_the_world_does_not_leap_ahead(field, monkeypatch):
    clock = itertools.count(step=5.0)
    monkeypatch.setattr(app, "time", SimpleNamespace(perf_counter=lambda: next(clock), sleep=lambda _: None))
    world, field.scene.pace.budget = field.hunt.world, 60
    field.app.run(seconds=1)
    assert world.tick == 0 < world.phase


def test_a_gamepad_alone_works_the_menus_and_the_wolf(game):
    game.tilt("LEFTY", 0.9)
    game.tilt("LEFTY", 1)  # still the same push
    game.tilt("LEFTY", 0.1)
    game.button("A")
    assert game.showing == "FieldGuide"
    game.button("B", "DPAD_UP", "A", "A")
    assert "the left stick" in game.text
    before = place(game)
    game.frames(3)
    assert place(game) == before  # a resting stick is inside the dead zone
    game.tilt("LEFTX", -1)
    game.button("START")
    assert game.showing == "Pause"
    game.button("B")
    assert place(game).real < before.real


@pytest.mark.skipif(sys.platform != "linux", reason="finds the loaded SDL library through /proc")
def test_a_gamepad_can_be_plugged_in_and_out_while_playing(field):
    libraries = Path("/proc/self/maps").read_text().split()
    sdl = ctypes.CDLL(next(library for library in libraries if "libSDL2-2" in library))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)  # a gamepad with six axes and fifteen buttons
    field.frames(2)
    before = place(field)
    sdl.SDL_JoystickSetVirtualAxis(ctypes.c_void_p(sdl.SDL_JoystickOpen(index)), 0, 30000)
    field.frames(5)
    sdl.SDL_JoystickDetachVirtual(index)
    field.frames(2)
    assert place(field).real > before.real
    assert (field.showing, field.app.controls.gamepads) == ("Pause", [])


def test_a_gamepad_that_vanishes_as_it_is_plugged_in_is_ignored(game):
    game.post(pygame.CONTROLLERDEVICEADDED, device_index=7)
    game.frames()
    assert game.app.controls.gamepads == []


def test_on_a_retina_screen_the_game_draws_in_pixels_and_is_clicked_and_remembered_in_points(game):
    pixels, real = pygame.Surface((1920, 1080)), game.app.window
    game.app.window = SimpleNamespace(
        size=(960, 540), get_surface=lambda: pixels, flip=real.flip, hide=real.hide, destroy=real.destroy
    )
    game.frames()
    assert game.app.canvas.scale == 1.5
    x, y = game.scene.menu.hit_boxes[game.row("Settings")].center
    game.click((x // 2, y // 2))
    assert game.showing == "Settings"
    game.app.close()
    assert game.app.preferences.window == (960, 540)


@pytest.mark.parametrize(
    ("desktop", "chosen", "opened"),
    [((3840, 2160), False, (2560, 1440)), ((1440, 900), False, (1280, 720)), ((3840, 2160), True, (1280, 720))],
)
def test_a_first_window_grows_with_a_screen_that_is_measured_in_small_pixels(
    game, monkeypatch, desktop, chosen, opened
):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    window = open_window((1280, 720), chosen=chosen)
    assert window.size == opened
    window.destroy()


def test_on_a_screen_with_two_pixels_to_a_point_the_pointer_is_placed_in_pixels():
    window = SimpleNamespace(size=(100, 50), get_surface=lambda: pygame.Surface((200, 100)))
    assert in_pixels(pygame.Event(pygame.MOUSEMOTION, pos=(30, 20)), window).pos == (60, 40)


def test_the_mouse_alone_works_the_menus(game):
    game.click(game.scene.menu.hit_boxes[game.row("Settings")].center)
    volume = game.app.preferences.effects_volume
    game.click(game.scene.menu.left_arrows[game.row("Effects")].center)
    assert game.app.preferences.effects_volume == volume - 10
    game.click(game.scene.menu.hit_boxes[game.row("Back")].center)
    assert game.showing == "Title"


def test_rebinding_swaps_a_taken_key_and_is_remembered(launch):
    first = launch()
    first.choose("Settings", "Keyboard", "Up")
    first.press("D")
    first.choose("Bite")
    first.press("ESCAPE")
    first.choose("Back", "Gamepad", "Bite")
    first.button("LEFTSHOULDER")
    first.choose("Back", "Back")

    second = launch()
    assert second.app.preferences.keys[Control.BITE] == pygame.KSCAN_SPACE
    assert second.app.preferences.buttons[Control.BITE] == pygame.CONTROLLER_BUTTON_LEFTSHOULDER
    second.choose("Sandbox", "Start")
    assert move_with(second, "D").imag < 0
    assert move_with(second, "W").real > 0
