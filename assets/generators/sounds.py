"""Every sound, synthesised from sine waves and filtered noise."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np

RATE = 22050
Samples = np.ndarray


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def contour(seconds: float, values: Sequence[float]) -> Samples:
    """A line through evenly spaced values."""
    return np.asarray(np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values))


def fade(seconds: float, rate: float) -> Samples:
    """A struck envelope that ends at zero, so that it never clicks."""
    time = clock(seconds)
    return np.asarray(np.minimum(1, time / 0.004) * np.exp(-rate * time) * (1 - time / seconds))


def tone(pitch: Samples, harmonics: Sequence[float] = (1,)) -> Samples:
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.asarray(sum(level * np.sin(n * phase) for n, level in enumerate(harmonics, 1)))


def resonate(samples: Samples, *bands: tuple[float, float]) -> Samples:
    """Keep the (centre, width) bands, in hertz. The filter is circular, so filtered noise loops."""
    frequency = np.fft.rfftfreq(len(samples), 1 / RATE)
    gain = sum(np.exp(-(((frequency - centre) / width) ** 2)) for centre, width in bands)
    filtered = np.fft.irfft(np.fft.rfft(samples) * gain, len(samples))
    return np.asarray(filtered / np.abs(filtered).max())


def hiss(seconds: float, centre: float, width: float) -> Samples:
    return resonate(np.random.default_rng(round(centre)).normal(size=len(clock(seconds))), (centre, width))


def mix(seconds: float, *parts: tuple[float, Samples]) -> Samples:
    """Add (start, samples) parts. Whatever runs past the end comes in at the start, which closes a loop."""
    total = np.zeros_like(clock(seconds))
    for start, samples in parts:
        np.add.at(total, (round(start * RATE) + np.arange(len(samples))) % len(total), samples)
    return total


def echoing(samples: Samples) -> Samples:
    return mix(len(samples) / RATE + 0.8, *((0.19 * n, samples * 0.36**n) for n in range(5)))


def bell(semitones: float, seconds: float = 0.9) -> Samples:
    """A soft chime, so many semitones above the A at 440 Hz."""
    pitch = contour(seconds, [440 * 2 ** (semitones / 12)] * 2)
    return np.asarray(tone(pitch) * fade(seconds, 3 / seconds) + 0.25 * tone(pitch * 4) * fade(seconds, 16))


def tune(gap: float, *notes: float) -> Samples:
    return echoing(mix(gap * len(notes) + 0.9, *((gap * n, bell(note)) for n, note in enumerate(notes))))


def bleat(pitch: float, seconds: float) -> Samples:
    quaver = np.sin(2 * np.pi * 11 * clock(seconds))
    glide = pitch * contour(seconds, [0.85, 1.04, 1, 0.98, 0.9]) * (1 + 0.035 * quaver)
    voice = resonate(tone(glide, [1 / n for n in range(1, 16)]), (pitch, 200), (850, 300), (1800, 420), (2800, 300))
    return np.asarray(voice * (0.7 + 0.3 * quaver) * contour(seconds, [0, 1, 0.95, 0.85, 0.7, 0.45, 0]))


def thump(pitch: float, seconds: float) -> Samples:
    return np.asarray(tone(contour(seconds, [pitch, pitch * 0.55, pitch * 0.4]), (1, 0.4, 0.15)) * fade(seconds, 12))


def howl() -> Samples:
    pitch = contour(2.4, [250, 400, 455, 466, 470, 466, 460, 440, 390, 310]) + 3 * np.sin(2 * np.pi * 5 * clock(2.4))
    voice = tone(pitch, (1, 0.3, 0.1, 0.03)) + 0.06 * hiss(2.4, 900, 400)
    return echoing(voice * contour(2.4, [0, 0.8, 1, 1, 0.9, 0.8, 0.45, 0]))


def night() -> Samples:
    """A loop of wind, crickets and a slow figure in A minor."""
    seconds = 24
    wind = hiss(seconds, 260, 260) * contour(seconds, [0.3, 0.6, 0.35, 0.25, 0.55, 0.4, 0.3])
    chirp = np.sin(2 * np.pi * 15 * clock(0.2)) ** 2 * contour(0.2, [0, 1, 1, 0])
    crickets = [
        (start, level * chirp * tone(contour(0.2, [pitch, pitch])))
        for pitch, gap, level in ((4100, 0.8, 0.035), (4600, 1.5, 0.02))
        for start in np.arange(0, seconds, gap)
        if start % 8 < 5.5
    ]
    bars = ((-24, -5, 0, 3), (-28, -9, -4, 0), (-21, -5, -2, 3), (-26, -7, -2, 2))
    notes = [
        (6 * bar + beat, 0.16 * echoing(bell(note, 4)))
        for bar, chord in enumerate(bars)
        for beat, note in zip((0, 0.75, 1.5, 3), chord, strict=True)
    ]
    return mix(seconds, (0, 0.6 * wind), *crickets, *notes)


def birds() -> Samples:
    def call(pitch: float) -> Samples:
        return np.asarray(tone(contour(0.11, [pitch, pitch * 1.4, pitch * 1.1])) * contour(0.11, [0, 1, 0]))

    song = ((0, 2400), (0.15, 2600), (0.3, 2900), (1, 3300), (1.12, 3100), (1.9, 2300), (2.05, 2700), (2.2, 2700))
    return echoing(mix(2.5, *((start, call(pitch)) for start, pitch in song)))


def breaths(gap: float, seconds: float, *pitches: float) -> Samples:
    """Short puffs of air, one at each pitch."""
    swell = contour(seconds, [0, 1, 0.6, 0])
    return mix(
        gap * len(pitches) + seconds, *((gap * n, hiss(seconds, at, at / 2) * swell) for n, at in enumerate(pitches))
    )


def pounce() -> Samples:
    growl = tone(contour(0.3, [85, 120, 100]), [1 / n for n in range(1, 9)]) * (1 + np.sin(2 * np.pi * 34 * clock(0.3)))
    return mix(0.5, (0, 0.22 * growl * contour(0.3, [0, 1, 0.5, 0])), (0.02, breaths(0.06, 0.22, 500, 900, 1500)))


def butt() -> Samples:
    """Horn on bone, and a yelp."""
    knock = tone(contour(0.1, [520, 430]), (1, 0.2, 0.5)) * fade(0.1, 45)
    yelp = tone(contour(0.26, [700, 1150, 1000, 760, 600]), (1, 0.3, 0.1)) * contour(0.26, [0, 1, 0.7, 0.3, 0])
    return mix(0.5, (0, thump(120, 0.3)), (0, 0.8 * knock), (0.1, 0.4 * yelp))


def recordings() -> dict[str, Samples]:
    """Each sound by name, scaled to its place in the mix."""
    snap = mix(
        0.25, (0, 0.4 * hiss(0.08, 1500, 900) * contour(0.08, [0, 1, 0])), (0.06, hiss(0.1, 2200, 1800) * fade(0.1, 60))
    )
    munches = [(0.3 + 0.2 * n, 0.3 * hiss(0.12, 600 + 90 * n, 450) * fade(0.12, 22)) for n in range(3)]
    peaks = {
        "snap": (0.5, snap),
        "kill": (0.9, mix(0.9, (0, thump(150, 0.4)), (0, 0.7 * hiss(0.3, 700, 900) * fade(0.3, 16)), *munches)),
        "bleat-low": (0.35, bleat(215, 0.6)),
        "bleat-high": (0.35, bleat(290, 0.5)),
        "lamb": (0.22, mix(0.9, (0, bleat(470, 0.32)), (0.05, 0.3 * bell(19, 0.6)))),
        "courtship": (0.1, tune(0.09, 12, 15)),
        "step": (0.13, hiss(0.09, 900, 1200) * fade(0.09, 30)),
        "pant": (0.25, hiss(0.9, 1300, 600) * contour(0.9, [0, 1, 0, 0.5, 0, 1, 0, 0.5, 0, 0.7, 0])),
        "heartbeat": (0.6, mix(0.5, (0, thump(105, 0.2)), (0.2, 0.7 * thump(90, 0.2)))),
        "howl": (0.45, howl()),
        "pounce": (0.45, pounce()),
        "sniff": (0.3, breaths(0.13, 0.09, 2300, 2600, 3000)),
        "butt": (0.8, butt()),
        "snort": (0.35, mix(0.45, (0, breaths(0.05, 0.2, 620, 420)), (0.22, 0.7 * thump(110, 0.15)))),
        "warning": (0.42, echoing(mix(0.8, (0, bleat(370, 0.2)), (0.24, bleat(400, 0.5))))),
        "rustle": (0.14, breaths(0.045, 0.07, 3600, 2700, 4100, 3100, 3800, 2500)),
        "idea": (0.13, tune(0.07, 19, 24)),
        "dawn": (0.4, tune(0.16, -9, -2, 3, 7, 10)),
        "win": (0.5, tune(0.15, -9, -5, -2, 3, -2, 3, 7, 15)),
        "lose": (0.45, tune(0.36, 0, -4, -5, -12)),
        "move": (0.12, bell(7, 0.08)),
        "choose": (0.22, mix(0.35, (0, bell(3, 0.2)), (0.06, bell(10, 0.25)))),
        "birds": (0.16, birds()),
        "night": (0.35, night()),
    }
    return {name: peak * samples / np.abs(samples).max() for name, (peak, samples) in peaks.items()}


def write_wave(path: Path, samples: Samples) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
