"""The `skittish` command, in processes of its own."""

import os
import subprocess
import sys

import pygame
import pytest

OTHERS_VARIABLES = {
    "PYGAME_FREETYPE": "1",
    "PYGAME_DISPLAY": "9",
    "SDL_VIDEO_WINDOW_POS": "?",
    "SDL_RENDER_DRIVER": "?",
}


@pytest.fixture
def python(tmp_path):
    def run(*arguments, **variables):
        home = {"XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(tmp_path)}
        environment = {name: value for name, value in (os.environ | home | variables).items() if value}
        return subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=False
        )

    return run


@pytest.mark.slow
def test_it_plays_with_no_audio_device_no_heavy_library_and_variables_meant_for_other_games(python, tmp_path):
    shot = tmp_path / "shot.png"
    options = ("--seconds", "0.5", "--seed", "1", "--screenshot", str(shot))
    result = python("-X", "importtime", "-m", "game", "play", *options, SDL_AUDIODRIVER="none-such", **OTHERS_VARIABLES)
    assert result.returncode == 0, result.stderr[-500:]
    picture = pygame.image.load(shot)
    red, green, blue, _ = pygame.transform.average_color(picture, (200, 200, 600, 400))
    assert picture.size == (1280, 720)
    assert green > max(red, 0.8 * blue)  # the meadow, however far it has faded in, and not the blue loading screen
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert not imported & {"torch", "scipy.linalg", "scipy.special", "matplotlib"}  # numba reads scipy's version.
    assert not list(tmp_path.rglob("hunt.npz"))


@pytest.mark.slow
def test_the_window_need_not_wait_for_numba_nor_the_settings_for_numpy_and_the_rules_need_no_pygame(python):
    assert python("-c", "import sys, game.cli.run_game; sys.exit('numba' in sys.modules)").returncode == 0
    assert python("-c", "import sys, game.cli, sim.model.settings; sys.exit('numpy' in sys.modules)").returncode == 0
    check = "import sys, game.cli, sim.campaign.bouts, sim.campaign.scripted; sys.exit('pygame' in sys.modules)"
    assert python("-c", check).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--set", "world.sise=40"], "world.size"),
        (["play", "--seconds", "-1"], "seconds"),
        (["play", "--screenshot", "nowhere/shot.png"], "nowhere"),
    ],
)
def test_bad_input_gets_one_line(python, arguments, cause):
    result = python("-m", "game", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("driver", ["none-such", *[""] * (sys.platform == "linux")])
def test_with_no_display_it_points_to_the_headless_commands(python, driver):
    screens = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": ""}
    result = python("-m", "game", "--seconds", "0.1", SDL_VIDEODRIVER=driver, **screens)
    assert result.returncode == 2
    assert "skittish run" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("words", "hint"), [("wacth", 'Did you mean "watch"?'), ("--sede 1", "--seed")])
def test_a_misspelt_command_or_option_of_the_game_gets_a_hint(python, words, hint):
    result = python("-m", "game", *words.split())
    assert result.returncode == 2
    assert hint in result.stderr
