"""Rewrite `assets/art` and `assets/sound`. The output depends on nothing but this code."""

from pathlib import Path

from . import icons, lands, meadow, moor, sheep, sounds, wolf

ASSETS = Path(__file__).parent.parent

for module in (icons, lands, meadow, moor, sheep, wolf):
    for name, picture in module.pictures().items():
        picture.save(ASSETS / "art" / f"{name}.png", optimize=True)
for name, samples in sounds.recordings().items():
    sounds.write_wave(ASSETS / "sound" / f"{name}.wav", samples)
