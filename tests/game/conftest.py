import os

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

from tests.campaign.brief import shorten
from tests.game.driver import Driver


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Opens the game at its title. Every launch in a test shares one folder of the player's files."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # Importing PettingZoo changes it.
    drivers = []

    def open_game(**options):
        drivers.append(Driver(tmp_path / "profile", **options))
        return drivers[-1]

    yield open_game
    for driver in drivers:
        driver.app.audio.stop()
        driver.app.window.destroy()


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def brief(monkeypatch):
    shorten(monkeypatch)
