"""Frame times in watch mode and replays, with the panels open, and at full speed."""

import time

import numpy as np

import sim
from game.app import FRAME
from game.inspector.pace import FULL_SPEED
from game.inspector.panel import PAGES
from game.scenes.campaign.nights import Nights
from game.scenes.watching.single import Replay, Solo
from game.scenes.watching.watch import Watch
from sim.campaign.nights import Campaign
from sim.replay import Recording
from sim.study.pairings import Setup
from sim.study.rounds import ROUNDS
from tests.benchmarks.bench import figure
from tests.benchmarks.files import MINUTES, game_of
from tests.benchmarks.frames import QUICK_FRAMES, frames_header, opened, report, timed


def timed_frames(bench, game, count, before_each=lambda: None):
    """At the game's own pace, since watch mode's reruns are played between frames."""
    times = []
    for _ in range(QUICK_FRAMES if bench.quick else count):
        before_each()
        times.append(timed(game.app.frame, FRAME))
        time.sleep(max(0, FRAME - times[-1][0] / 1000))
    return times


def every_page(bench, game, name, before_each=lambda: None):
    study, times = game.scene.inspector, []
    study.tint, study.tint_chosen = "line", True
    for page in PAGES:
        study.open(page)
        study.following = True
        times += timed_frames(bench, game, 90, before_each)
    report(bench, f"{name}, every page", times)


def watching(bench):
    """Frames while watching.

    Timed as in play. "Every page" opens each in turn, with the camera on a sheep and the dearest tint, by line.
    """
    path, meadow = game_of(bench, MINUTES[0 if bench.quick else 1]), sim.preset("meadow")
    with opened(bench) as game:
        frames_header()
        game.app.switch(lambda app: Watch(app, [ROUNDS["gait"].comparison(Setup(sim.preset("moor")))], 1))
        game.scene.started = True
        report(bench, "Watch mode", timed_frames(bench, game, 1200))
        every_page(bench, game, "Watch mode")
        game.app.switch(lambda app: Nights(app, Campaign.begin(1, "gentle")))
        every_page(bench, game, "A hunt", lambda: game.steer(game.hunt.world.hunter_command("chaser")))
        game.app.switch(lambda app: Replay(app, Recording(path)))
        every_page(bench, game, "A replay")
        moments = np.random.default_rng(1).integers(game.scene.playback.end, size=50).tolist()
        seeks = [timed(lambda at: (game.scene.seek(at), game.frames()), at) for at in moments]
        report(bench, "A seek and its frame", seeks)

        world = sim.World(meadow, 1, player=True)
        game.app.switch(lambda app: Solo(app, world, "chaser", "chaser"))
        game.scene.pace.speed = FULL_SPEED
        times = timed_frames(bench, game, 300)
        report(bench, "Full speed", times)
    seconds = np.maximum(np.array(times)[:, 0] / 1000, FRAME).sum()
    print(f"\nFull speed gives up frames for ticks, and plays {figure(world.tick / seconds)} a second.", flush=True)
