"""Launch time and key-to-screen time in a real X11 window. It needs a display and xdotool."""

import random
import statistics
import subprocess
import sys
import threading
import time

import pygame

from tests.benchmarks.bench import header, row
from tests.processes import python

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
    row(f"Key to screen, median and worst of {PRESSES}", f"{statistics.median(delays):.0f}, {max(delays):.0f}")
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
            row(f"Launch to the `{scene}` scene", f"{1000 * (time.time() - launched):,.0f}")
            if scene == "Nights":
                threading.Thread(target=press_keys, args=(moved,), daemon=True).start()
        if scene == "Nights" and app.scene.hunt.world.player.x != last_x:
            last_x = app.scene.hunt.world.player.x
            moved.set()

    App.frame = watched_frame
    sys.argv[1:] = ["play", "--seconds", "55"]
    main()


def window(bench):
    """In a real window.

    Under X11. A launch is timed from before Python starts. A key is timed from before xdotool starts until the first
    frame in which the wolf has moved has been sent to the screen.
    """
    header("", "Milliseconds")
    print(python("-m", __name__, time.time(), SDL_VIDEODRIVER="x11", **bench.new_home()), end="", flush=True)


if __name__ == "__main__":
    watch_the_game(float(sys.argv[1]))
