import ctypes
from types import SimpleNamespace

import pygame
import pytest

from game.ui import audio
from game.ui.preferences import Preferences


@pytest.mark.parametrize("devices", [0, 1])
def test_on_windows_it_opens_the_mixer_only_if_there_is_a_device(devices, monkeypatch):
    def open_mixer(**_):
        opened.append(True)
        raise pygame.error

    opened, library = [], SimpleNamespace(waveOutGetNumDevs=lambda: devices)
    monkeypatch.delenv("SDL_AUDIODRIVER")
    monkeypatch.setattr(audio, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(winmm=library), raising=False)
    monkeypatch.setattr(pygame.mixer, "init", open_mixer)
    audio.Audio(Preferences()).play("howl")
    assert len(opened) == devices
