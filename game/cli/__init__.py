"""The `skittish` command: the game, with the headless commands mounted beside it."""

import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from game.cli.view_options import ViewOptions
from game.cli.viewing import replay, watch
from sim.cli.app import WorldOptions, headless_commands, launch


def play(
    *,
    options: WorldOptions | None = None,
    seconds: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=10**9))] = None,
    screenshot: Path | None = None,
    force: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Hunt the flock. A world of your own (--preset, --config, --set, --founders) opens in the sandbox.

    Parameters
    ----------
    seconds
        Skip the menus, play this long and quit, leaving the saved hunt and the scores alone.
    screenshot
        Write the last frame to this PNG file.
    force
        Replace a file that Skittish did not write.
    """
    from game.cli.run_game import run_game

    run_game(options or WorldOptions(), ViewOptions(seconds=seconds, screenshot=screenshot, force=force))


app = headless_commands("Hunt the flock. The flock evolves. With no command, the game opens.")
for command in (play, watch, replay):
    app.command(command)


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.pop("PYGAME_FREETYPE", None)  # It would swap in a font module that cannot wrap text.
    words = sys.argv[1:]
    # As cyclopts' default command, `play` would take a misspelt command for a stray argument, and give no hint.
    if not words or (words[0].startswith("-") and words[0] not in (*app.help_flags, *app.version_flags)):
        words.insert(0, "play")
    launch(app, words)
