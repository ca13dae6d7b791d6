"""Compiles the engine, freezes the program with PyInstaller, tries the result and packs it."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from game.download import engine
from sim.base.errors import SkittishError, need_extra
from sim.base.writing import make_folder

HERE = Path(__file__).parent
PACKING, SUFFIX = ("zip", ".zip") if sys.platform == "win32" else ("gztar", ".tar.gz")  # A zip would lose the links.
TRIALS = ("watch --seconds 1 --screenshot tried.png", "experiment paper --trials 2 --out tried")
USER_FOLDERS = ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")


def build(*, out: Path = Path("dist")) -> None:
    """Build a Skittish that runs without Python, on computers of the same system and kind of processor as this one.

    Parameters
    ----------
    out
        Where to put its folder, and an archive of that folder.
    """
    need_extra("Building the download", "download", "PyInstaller")
    name = folder_name()
    folder, archive = out / name, out / f"{name}{SUFFIX}"
    for taken in filter(Path.exists, (folder, archive)):
        raise SkittishError(f"{taken} exists already. Move it away, or choose another --out.")
    make_folder(out)
    with TemporaryDirectory(prefix=".building-", dir=out.resolve()) as scratch:
        work = Path(scratch)
        try:
            _freeze(work).rename(work / name)
            _try(work / name)
        except subprocess.CalledProcessError as error:
            raise SkittishError(f"The build failed at: {' '.join(map(str, error.cmd))}") from None
        print("Packing")
        Path(shutil.make_archive(str(work / name), PACKING, work, name)).rename(archive)
        (work / name).rename(folder)
    print(f"Built {folder}, and {archive} of {archive.stat().st_size / 1e6:.0f} MB.")


def folder_name() -> str:
    return f"skittish-{version('skittish')}-{platform.system()}-{platform.machine()}".lower()


def _freeze(work: Path) -> Path:
    print("Compiling the engine")
    engine.compile_into(work / "engine")
    print("Gathering the program")
    places = ["--workpath", str(work / "build"), "--distpath", str(work)]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", *places, HERE / "skittish.spec"], check=True
    )
    folder = work / "skittish"
    (work / "licences").rename(folder / "licences")
    shutil.copy(HERE / "README.txt", folder)
    return folder


def _try(folder: Path) -> None:
    """Whatever it had to compile, it would add to its engine's folder."""

    def engine_files() -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in (folder / "_internal" / engine.HOME).iterdir()}

    print("Trying it")
    shipped = engine_files()
    elsewhere = os.environ | dict.fromkeys(USER_FOLDERS, str(folder.parent))  # Not among the builder's recordings.
    for words in TRIALS:
        command = [str(folder / "skittish"), *words.split()]
        subprocess.run(command, cwd=folder.parent, env=elsewhere, stdout=subprocess.DEVNULL, check=True)
    if engine_files() != shipped:
        raise SkittishError("The download compiled its engine again, instead of using the one that it was given.")
