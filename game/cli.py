"""The `skittish` command: the game, with the headless commands mounted beside it."""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from game.show.cli import replay, watch
from sim.cli import WorldOptions, app, launch


@app.default
@app.command
def play(
    *,
    options: WorldOptions | None = None,
    seconds: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=10**9))] = None,
    screenshot: Path | None = None,
) -> None:
    """Hunt the flock. A world of your own (--preset, --config, --set, --founders) opens in the sandbox.

    Parameters
    ----------
    seconds
        Skip the menus, play this long and quit, leaving the saved hunt and the scores alone.
    screenshot
        Write the last frame to this PNG file.
    """
    from game.start import start

    start(options or WorldOptions(), seconds, screenshot)


app.command(watch)
app.command(replay)


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    app.help = "Hunt the flock. The flock evolves. With no command, the game opens."
    launch(app)
