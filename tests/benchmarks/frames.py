"""Frame times and memory at 1280×720, drawn in software: `python -m tests.benchmarks.frames [MINUTES]`.

A frame is everything but the wait for the next: input, simulation, drawing and the flip. It runs in a real window if
SDL_VIDEODRIVER names one (x11, say). MINUTES of further play, drawing every sixth frame, show whether memory grows.
In brackets is processor time, which leaves out waiting for the disk and for other programs.
"""

import gc
import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import sim
from game.app import FRAME
from game.scenes.nights import Nights
from game.scenes.sandbox import Sandbox
from sim.campaign import rules
from sim.campaign.nights import Campaign
from tests.game.driver import Driver

CROWD = 5000


def timed_frame(game, hunter, drawn=True):
    """Milliseconds for one frame, by the clock and of processor time, with a scripted hunter on the gamepad."""
    if game.showing == "DawnCard":
        game.hold("RETURN")
    elif game.hunt.running:
        game.steer(game.hunt.world.hunter_command(hunter))
    started = np.array((time.perf_counter(), time.thread_time()))
    game.app.advance(FRAME)
    if drawn:
        game.app.draw()
    return 1000 * ((time.perf_counter(), time.thread_time()) - started)


def report(name, times):
    figures = [f"{clock:.1f} ({own:.1f})" for clock, own in np.percentile(times, (50, 99, 100), axis=0)]
    print(f"| {name} | {len(times):,} |", " | ".join(figures), "|", flush=True)


def campaign(game, seed, draw_every=1):
    """From the first frame to the ending, with every bite, dawn, autosave and day."""
    game.app.switch(lambda app: Nights(app, Campaign.begin(seed, "gentle")))
    times = []
    while game.showing != "Ending":
        times.append(timed_frame(game, "chaser", drawn=len(times) % draw_every == 0))
    return times


def crowd(game, sheep_per_tile):
    """The whole of a world in view. The flock is held near its size by a cull between frames."""
    size = round((CROWD / sheep_per_tile) ** 0.5)
    settings = {"world.size": size, "sheep.initial": CROWD, "grass.regrow_min": 1, "grass.regrow_max": 2}
    world = sim.World(sim.preset("meadow", settings), seed=1, player=True)
    game.app.switch(lambda app: Sandbox(app, world))
    game.scene.field.camera.zoom(99)
    times, fewest = [], CROWD
    for _ in range(1200):
        world.cull(max(0, world.population - CROWD - 100))
        times.append(timed_frame(game, "chaser"))
        fewest = min(fewest, world.population)
    report(f"{fewest:,} or more sheep in view, {size}×{size}", times)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(minutes=0):
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    sim.warm_up()
    gc.freeze()  # as the game does after loading
    with tempfile.TemporaryDirectory() as folder:
        game = Driver(Path(folder), size=(1280, 720))
        print("| Scene | Frames | Median, ms | 99th percentile | Worst |\n|---|---|---|---|---|")
        report("A whole hunt", campaign(game, 0))
        print(f"Peak memory after one hunt: {peak_megabytes():.0f} MB", file=sys.stderr)
        played = 0.0
        while played < minutes:
            campaign(game, seed=round(played) + 1, draw_every=6)
            played += game.hunt.dawns * rules.NIGHT_SECONDS / 60
            print(f"After {played:.0f} more minutes of nights: {peak_megabytes():.0f} MB", file=sys.stderr)
        crowd(game, 0.1)
        crowd(game, 0.5)
        print(f"After the crowds: {peak_megabytes():.0f} MB", file=sys.stderr)
        game.app.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
