"""Frame times and memory in play. They come from a real window if SDL_VIDEODRIVER names one, such as x11."""

import gc
import sys
import time
from collections import defaultdict
from contextlib import closing, contextmanager

import numpy as np

import sim
from game.app import FRAME, SWITCH_SECONDS
from game.scenes.campaign.nights import Nights
from game.scenes.sandbox import Sandbox
from sim.campaign import rules
from sim.campaign.nights import Campaign
from tests.benchmarks.bench import header, peak_memory, row
from tests.game.driver import Driver

CROWD = 5000
QUICK_FRAMES = 3
DUSK_SECONDS, CARD_SECONDS = 6, 5
SCENES = {"Nights": "Night", "DawnCard": "Dawn", "SeasonLapse": "Season", "DuskCard": "Dusk", "Ending": "Ending"}


@contextmanager
def opened(bench, size=(1920, 1080)):
    sim.warm_up()
    if not bench.quick:
        gc.freeze()  # as the game does after loading
        sys.setswitchinterval(SWITCH_SECONDS)
    game = Driver(bench.new_folder(), size=size)
    with closing(game.app):
        yield game


def timed(action, *arguments):
    """Milliseconds by the clock, and of processor time."""
    started = np.array((time.perf_counter(), time.thread_time()))
    action(*arguments)
    return 1000 * ((time.perf_counter(), time.thread_time()) - started)


def frames_header():
    header("Scene", "Frames", "Median, ms", "99th percentile", "Worst")


def report(bench, name, times):
    figures = np.percentile(times, (50, 99, 100), axis=0)[:, int(bench.cpu)]
    row(name, f"{len(times):,}", *(f"{milliseconds:.1f}" for milliseconds in figures))


def timed_frame(game, hunter, drawn=True, reading=False):
    """One frame, with a scripted hunter on the gamepad."""
    if (game.showing == "DawnCard" and not reading) or (game.showing == "DuskCard" and game.scene.clock > DUSK_SECONDS):
        game.hold("RETURN")
    elif game.showing == "SeasonLapse":
        game.scene.showing.result()  # as in the wait between frames, or this one would have nothing new to draw
    elif game.scene is game.app.scenes[0] and game.hunt.running:
        game.steer(game.hunt.world.hunter_command(hunter))
    return timed(game.app.frame if drawn else game.app.advance, FRAME)


def campaign(bench, game, seed, dawns=None, draw_every=1):
    """Each scene's frames, with every bite and autosave. The frame that opens a scene counts as its own."""
    game.app.switch(lambda app: Nights(app, Campaign.begin(seed, "gentle")))
    times, frames, opened_at = defaultdict(list), 0, 0
    while game.hunt.dawns != dawns and not (bench.quick and frames == QUICK_FRAMES):
        scene, reading = game.scene, (frames - opened_at) * FRAME < CARD_SECONDS
        if game.showing == "Ending" and not reading:
            break
        took = timed_frame(game, "chaser", frames % draw_every == 0, reading)
        times[SCENES[game.showing]].append(took)
        frames += 1
        opened_at = opened_at if game.scene is scene else frames
    return times


def crowd(bench, game, sheep_per_tile):
    """The whole of a world in view. The flock is held near its size by a cull between frames."""
    size = round((CROWD / sheep_per_tile) ** 0.5)
    settings = {"world.size": size, "sheep.initial": CROWD, "grass.regrow_min": 1, "grass.regrow_max": 2}
    world = sim.World(sim.preset("meadow", settings), seed=1, player=True)
    game.app.switch(lambda app: Sandbox(app, world))
    game.scene.field.camera.zoom(99)
    times, fewest = [], CROWD
    for _ in range(QUICK_FRAMES if bench.quick else 600):
        world.cull(max(0, world.population - CROWD - 100))
        times.append(timed_frame(game, "chaser"))
        fewest = min(fewest, world.population)
    report(bench, f"{fewest:,} or more sheep in view, on {size} × {size} tiles", times)


def frames(bench):
    """Frames in play.

    A frame is all but the wait for the next: input, simulation, recording and software drawing at 1920 × 1080. SDL's
    dummy driver leaves out the copy to a real screen. `chaser` works the gamepad.
    """
    with opened(bench) as game:
        frames_header()
        for scene, times in campaign(bench, game, seed=0).items():
            report(bench, scene, times)
        crowd(bench, game, 0.1)
        crowd(bench, game, 0.5)
    with opened(bench, (3840, 2160)) as game:
        for scene, times in campaign(bench, game, seed=0, dawns=2).items():
            report(bench, f"{scene}, at 3840 × 2160", times)


def hour(bench):
    """Memory over an hour.

    Whole hunts one after another, with every sixth frame drawn.
    """
    with opened(bench, (1280, 720)) as game, peak_memory() as peak:
        header("Minutes of nights", "Peak MB")
        minutes = 0
        for seed in range(1 if bench.quick else 10):
            campaign(bench, game, seed, draw_every=6)
            minutes += game.hunt.dawns * rules.NIGHT_SECONDS / 60
            row(f"{minutes:.0f}", f"{peak.megabytes:.0f}")
