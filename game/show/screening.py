"""Runs a viewer: in a window, or with no display into a screenshot or a GIF."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pygame
from PIL import Image

from game.app import App
from game.files.profile import Profile
from game.preferences import Preferences
from game.scenes.loading import Loading
from game.scenes.title import Title
from game.show.cli import ViewOptions
from game.show.viewer import Viewer
from game.show.watch import Watch
from game.study.panel import PAGES
from sim.base import writing
from sim.base.errors import choose
from sim.world.progress import load_engine, progress_bars

FRAME_SECONDS = 0.1
GIF_SECONDS = 15
GIF_SIZE = (960, 540)


def screen(make: Callable[[App], Viewer], options: ViewOptions) -> None:
    page = options.panel and choose("--panel", options.panel, PAGES)

    def first_scene(app: App) -> Viewer:
        viewer = make(app)
        if options.speed is not None:
            viewer.pace.speed = options.speed
            if isinstance(viewer, Watch):
                viewer.opening = None
        viewer.study.tint = options.tint and choose("--tint", options.tint, viewer.study.tints)
        viewer.study.tint_chosen = bool(options.tint)
        viewer.study.open(page)
        return viewer

    if options.offscreen:
        app = _render(first_scene, options)
    else:
        app = App(Profile(), Title)
        app.push(Loading(app, first_scene))
        app.run(options.seconds or math.inf)
    if options.screenshot:
        app.canvas.save(options.screenshot)


def _render(first_scene: Callable[[App], Viewer], options: ViewOptions) -> App:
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
            if options.gif:
                _write_gif(app, steps, options.gif)
            else:
                list(steps)
            app.draw()
    finally:
        app.close()
    return app


def _steps(viewer: Viewer, frames: Iterable[int]) -> Iterator[None]:
    """Stop at the start, and after each frame's time."""
    viewer.update(0)
    yield
    for _ in frames:
        viewer.update(FRAME_SECONDS)
        yield


def _write_gif(app: App, steps: Iterator[None], path: Path) -> None:
    def picture() -> Image.Image:
        app.draw()
        surface = app.canvas.surface
        whole = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        return whole.quantize(method=Image.Quantize.FASTOCTREE)

    with writing.replacing(path) as file:
        pictures = (picture() for _ in steps)
        next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=1000 * FRAME_SECONDS, loop=0)
