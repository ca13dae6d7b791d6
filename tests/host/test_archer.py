from pathlib import Path

import numpy as np
import pygame
import pytest

from docs import archer
from tests.host.archery import armour_after


@pytest.mark.slow
def test_armour_evolves_against_arrows_and_not_under_random_deaths():
    first, arrows, random, shot, killed = np.mean([armour_after(3000, seed) for seed in (1, 2, 3)], axis=0)
    assert arrows > first + 0.1
    assert random < first + 0.05
    assert killed == shot > 50


def test_the_game_is_short_and_its_window_opens(monkeypatch):
    assert len(Path(archer.__file__).read_text(encoding="utf-8").splitlines()) < 150
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    frames = iter([[], [], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    archer.main()
    assert pygame.display.get_caption()[0].startswith("0 shot, 70 left")
    assert pygame.display.get_surface().get_at(archer.pixel(20 + 9j)) == pygame.Color("firebrick")
