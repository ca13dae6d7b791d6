"""Frame times with the panels open, fast-forward, and a replay's size and seeks: `python -m tests.benchmarks.watching`.

Frames are 1280×720, drawn in software. In brackets is processor time, which leaves out waiting for other programs.
"""

import gc
import os
import tempfile
import time
from pathlib import Path

import numpy as np

import sim
from game.app import FRAME
from game.scenes.nights import Nights
from game.show.single import Replay, Solo
from game.show.watch import Watch
from game.study.pace import FULL_SPEED
from game.study.panel import PAGES
from sim.campaign.nights import Campaign
from sim.replay import Recorder, Recording
from tests.benchmarks.frames import peak_megabytes, report
from tests.game.driver import Driver

FRAMES_A_PAGE = 240


def timed(action, *arguments):
    started = np.array((time.perf_counter(), time.thread_time()))
    action(*arguments)
    return 1000 * ((time.perf_counter(), time.thread_time()) - started)


def every_page(game, name, before_a_frame=lambda: None):
    """Each page in turn, with the camera on a sheep and the flock tinted by line, which is the dearest tint."""
    study, times = game.scene.study, []
    study.tint, study.tint_chosen = "line", True
    for page in PAGES:
        study.open(page)
        study.following = True
        for _ in range(FRAMES_A_PAGE):
            before_a_frame()
            times.append(timed(game.app.frame, FRAME))
    report(f"{name}, every page", times)


def ten_minute_hunt(path):
    """The shepherd's, as a command in each sub-step, which is what a gamepad gives. It cannot starve."""
    campaign, twin = Campaign.begin(1, "gentle"), Campaign.begin(1, "gentle")
    with Recorder(campaign.world, path) as recorder:
        while campaign.dawns < 10:
            command = twin.world.hunter_command("shepherd") if twin.running else None
            for hunt in (campaign, twin):
                hunt.progress.belly = 1
                if command:
                    hunt.substep(command)
                else:
                    hunt.begin_day(), hunt.pass_day()
            if campaign.world.moment % 120 == 0:
                recorder.flush()  # as often as it writes at normal speed


def main():
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    sim.warm_up()
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder:
        game, path, meadow = Driver(Path(folder), size=(1280, 720)), Path(folder) / "a.replay", sim.preset("meadow")
        ten_minute_hunt(path)
        print("| Scene | Frames | Median, ms | 99th percentile | Worst |\n|---|---|---|---|---|")
        game.app.switch(lambda app: Watch(app, ["gait"], meadow, 1))
        times = []
        while not game.scene.contest.over:
            times.append(timed(game.app.frame, FRAME))
        report("Watch mode, a round", times)
        game.scene.next_round()
        every_page(game, "Watch mode")
        game.app.switch(lambda app: Nights(app, Campaign.begin(1, "gentle")))
        every_page(game, "A hunt", lambda: game.steer(game.hunt.world.hunter_command("chaser")))
        game.app.switch(lambda app: Replay(app, Recording(path)))
        every_page(game, "A replay")
        moments = np.random.default_rng(1).integers(game.scene.playback.end, size=50).tolist()
        report("A seek and its frame", [timed(lambda at: (game.scene.seek(at), game.frames()), at) for at in moments])

        world = sim.World(meadow, 1, player=True)
        game.app.switch(lambda app: Solo(app, world, "chaser", "chaser"))
        game.scene.pace.speed = FULL_SPEED
        times = [timed(game.app.frame, FRAME) for _ in range(600)]
        report("Full speed", times)
        seconds = np.maximum(np.array(times)[:, 0] / 1000, FRAME).sum()
        bare = timed(sim.World(meadow, 1, player=True).run, world.tick, "chaser")[0] / 1000
        print(f"\nFull speed: {world.tick / seconds:,.0f} ticks a second; with no window, {world.tick / bare:,.0f}")
        print(f"Ten nights and nine days: {path.stat().st_size / 1e6:.2f} MB. Peak memory: {peak_megabytes():.0f} MB")
        game.app.close()


if __name__ == "__main__":
    main()
