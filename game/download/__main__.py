from cyclopts import App

from game.download.build import build
from sim.cli.launching import launch, read_as_typed

if __name__ == "__main__":
    launch(App(name="python -m game.download", default_command=build, version_flags=(), config=read_as_typed))
