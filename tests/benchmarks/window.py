"""Launch time and key-to-screen time in a real X11 window: `python -m tests.benchmarks.window`. It needs xdotool.

The launch is timed from before Python starts. A key is timed from before xdotool starts until the first frame in
which the wolf has moved has been sent to the screen.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time

import pygame

PRESSES = 60


def press_keys(moved):
    delays = []
    for key in ["d", "a"] * (PRESSES // 2):
        time.sleep(random.uniform(0.15, 0.2))
        moved.clear()
        started = time.perf_counter()
        subprocess.run(["xdotool", "keydown", "--delay", "0", key], check=True)
        moved.wait(2)
        delays.append(1000 * (time.perf_counter() - started))
        subprocess.run(["xdotool", "keyup", key], check=True)
    print(f"Key to screen: median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms of {PRESSES}")
    pygame.event.post(pygame.Event(pygame.QUIT))


def watch_the_game(launched):
    from game.app import App
    from game.cli import main

    frame, seen, moved, last_x = App.frame, set(), threading.Event(), None

    def watched_frame(app, seconds):
        nonlocal last_x
        frame(app, seconds)
        scene = type(app.scene).__name__
        if scene not in seen:
            seen.add(scene)
            print(f"{scene} on screen after {time.time() - launched:.2f} s")
            if scene == "Nights":
                threading.Thread(target=press_keys, args=(moved,), daemon=True).start()
        if scene == "Nights" and app.scene.hunt.world.player.x != last_x:
            last_x = app.scene.hunt.world.player.x
            moved.set()

    App.frame = watched_frame
    sys.argv[1:] = ["play", "--seconds", "20"]
    main()


if __name__ == "__main__":
    if sys.argv[1:]:
        watch_the_game(float(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            command = ["env", f"XDG_DATA_HOME={folder}", sys.executable, "-m", __spec__.name, str(time.time())]
            subprocess.run(command, check=True)
