"""Compiles every entry point of the engine for any processor of this kind."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.base import standalone

HOME = "sim/engine/backend/shipped"  # Where the engine looks for it.


def compile_into(folder: Path) -> None:
    """In another process, since numba settles on a processor as it loads."""
    with TemporaryDirectory() as cache:
        settings = standalone.COMPILER_SETTINGS | {"NUMBA_CACHE_DIR": cache}
        subprocess.run([sys.executable, "-m", __name__, folder], env=os.environ | settings, check=True)


def _compile_here(folder: Path) -> None:
    from sim.world.progress import progress_bars
    from sim.world.warmup import whole_engine

    with progress_bars() as bars:
        task = bars.add_task("Compiling the engine", total=1)
        files = whole_engine(lambda done: bars.update(task, completed=done))
    folder.mkdir(parents=True)
    for file in files:
        shutil.copy(file, folder)


if __name__ == "__main__":
    _compile_here(Path(sys.argv[1]))
