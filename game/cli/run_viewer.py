"""Runs a viewer: in a window, or with no display into a screenshot or a GIF."""

import math
import os
from collections.abc import Callable, Iterable, Iterator

import pygame
from PIL import Image

from game.app import App
from game.cli.view_options import ViewOptions
from game.files.profile import Profile
from game.inspector.panel import PAGES
from game.scenes.loading import Loading
from game.scenes.scene import Host
from game.scenes.title import Title
from game.scenes.watching.watch import Watch
from game.scenes.world import WorldScene
from game.ui.preferences import Preferences
from sim.base.errors import choose
from sim.base.outputs import Output
from sim.world.progress import load_engine, progress_bars

FRAME_SECONDS = 0.1
GIF_SECONDS = 15
GIF_SIZE = (960, 540)


def run_viewer(make: Callable[[Host], WorldScene], options: ViewOptions) -> None:
    page = options.panel and choose("--panel", options.panel, PAGES)

    def first_scene(app: Host) -> WorldScene:
        viewer = make(app)
        if options.speed is not None:
            viewer.pace.speed = options.speed
            if isinstance(viewer, Watch):
                viewer.start_at(options.speed)
        viewer.inspector.tint = options.tint and choose("--tint", options.tint, viewer.inspector.tints)
        viewer.inspector.tint_chosen = bool(options.tint)
        viewer.inspector.open(page)
        return viewer

    if options.offscreen:
        app = _render(first_scene, options)
    else:
        app = App(Profile(), Title)
        app.push(Loading(app, first_scene))
        app.run(options.seconds or math.inf)
    if options.screenshot_output:
        app.canvas.save(options.screenshot_output)


def _render(first_scene: Callable[[Host], WorldScene], options: ViewOptions) -> App:
    """Time passes by the frame and not by the clock, so a slow computer makes the same pictures."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    app = App(Profile(preferences=Preferences(window=GIF_SIZE) if options.gif else Preferences()), Title)
    frames = round((options.seconds or (GIF_SECONDS if options.gif else 0)) / FRAME_SECONDS)
    try:
        with progress_bars() as bars:
            load_engine(bars)
            app.push(viewer := first_scene(app))
            viewer.pace.budget = math.inf
            steps = _steps(viewer, bars.track(range(frames), description="Drawing"))
            if options.gif_output:
                _write_gif(app, steps, options.gif_output)
            else:
                list(steps)
            app.draw()
    finally:
        app.close()
    return app


def _steps(viewer: WorldScene, frames: Iterable[int]) -> Iterator[None]:
    """Stop at the start, and after each frame's time."""
    viewer.update(0)
    yield
    for _ in frames:
        viewer.update(FRAME_SECONDS)
        yield


def _write_gif(app: App, steps: Iterator[None], output: Output) -> None:
    def picture() -> Image.Image:
        app.draw()
        surface = app.canvas.surface
        whole = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        return whole.quantize(method=Image.Quantize.FASTOCTREE)

    with output.open() as file:
        pictures = (picture() for _ in steps)
        next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=1000 * FRAME_SECONDS, loop=0)
