"""Sound effects and the night's ambience. With no audio device the game plays silently."""

import ctypes
import os
import sys
import time
from contextlib import suppress

import pygame

from game.ui import resources
from game.ui.preferences import Preferences

AMBIENCE = "night"
# Seconds between repeats, so that a big flock is not a din.
REST = {
    "warning": 0.7,
    "snort": 0.9,
    "rustle": 0.8,
    "idea": 2.0,
    "butt": 0.2,
    "howl": 1.0,
    "bleat-low": 1.3,
    "bleat-high": 0.9,
    "lamb": 2.2,
    "courtship": 3.1,
    "heartbeat": 0.9,
    "step": 0.16,
}


def _known_to_be_silent() -> bool:
    """On Windows, SDL waits eight seconds for a device to appear."""
    if sys.platform == "win32" and "SDL_AUDIODRIVER" not in os.environ:
        return not ctypes.windll.winmm.waveOutGetNumDevs()
    return False


class Audio:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.sounds: dict[str, pygame.Sound] = {}
        self.quiet_until: dict[str, float] = {}
        if _known_to_be_silent():
            return
        with suppress(pygame.error):
            pygame.mixer.init(buffer=512)
            pygame.mixer.set_num_channels(16)
            self.sounds = {path.stem: pygame.Sound(path) for path in (resources.assets() / "sound").glob("*.wav")}
            self.apply_volumes()
            self.sounds[AMBIENCE].play(loops=-1, fade_ms=2000)

    def apply_volumes(self) -> None:
        for name, sound in self.sounds.items():
            percent = self.preferences.ambience_volume if name == AMBIENCE else self.preferences.effects_volume
            sound.set_volume(0 if self.preferences.muted else percent / 100)

    def stop(self) -> None:
        for sound in self.sounds.values():
            sound.stop()

    def play(self, name: str, loudness: float = 1, pan: float = 0) -> None:
        """`pan` runs from -1 on the left to 1 on the right."""
        now = time.monotonic()
        if not self.sounds or loudness <= 0 or now < self.quiet_until.get(name, 0):
            return
        self.quiet_until[name] = now + REST.get(name, 0.03)
        if channel := self.sounds[name].play():
            channel.set_volume(loudness * min(1, 1 - pan), loudness * min(1, 1 + pan))
