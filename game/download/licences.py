"""Gathers the licences of whatever the download's files came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|authors|ofl|lgpl)(?!.*\.(pyc?|html)$)", re.IGNORECASE)
NOT_IN_ITS_WHEEL = {"pygame-ce": [Path(__file__).with_name("pygame_libraries.txt")]}
ALWAYS = ("skittish", "pyinstaller")  # Our sources may be a checkout's, and the launcher is PyInstaller's.


class Origin(NamedTuple):
    name: str
    licences: list[Path]


def gather(folder: Path, sources: Iterable[Path]) -> list[Path]:
    """Write a file in `folder` for each origin, and return the sources for which no licence was found."""
    unclaimed = {source.resolve() for source in sources}
    folder.mkdir()
    for find in (_wheels, _conda_packages, _python, _debian_packages):
        for origin, files in find(frozenset(unclaimed)):
            if origin.licences:
                texts = [f"===== {path.name} =====\n\n".encode() + path.read_bytes() for path in origin.licences]
                (folder / f"{origin.name}.txt").write_bytes(b"\n\n".join(dict.fromkeys(texts)))
                unclaimed -= files
    return sorted(unclaimed)


Found = Iterator[tuple[Origin, frozenset[Path]]]


def _wheels(sources: frozenset[Path]) -> Found:
    for wheel in distributions():
        home = Path(str(wheel.locate_file(""))).resolve()
        files = [home / file for file in wheel.files or ()]
        if (used := sources.intersection(files)) or wheel.name in ALWAYS:
            licences = [file for file in files if LICENCE_NAME.match(file.name) and file.is_file()]
            yield Origin(f"{wheel.name}-{wheel.version}", licences + NOT_IN_ITS_WHEEL.get(wheel.name, [])), used


def _conda_packages(sources: frozenset[Path]) -> Found:
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if used := sources.intersection(prefix / file for file in package["files"]):
            found = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield Origin(f"{package['name']}-{package['version']}", list(filter(Path.is_file, found))), used


def _python(sources: frozenset[Path]) -> Found:
    """On Windows, its licence has those of the libraries that come with it."""
    home, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    folders = [home] if sys.platform == "win32" else [library, *home.glob("lib/libpython*")]
    used = (file for file in sources if "site-packages" not in file.parts and any(map(file.is_relative_to, folders)))
    licences = [path for path in (home / "LICENSE.txt", library / "LICENSE.txt") if path.exists()]
    yield Origin(f"python-{sysconfig.get_python_version()}", licences), frozenset(used)


def _debian_packages(sources: frozenset[Path]) -> Found:
    for source in sources if shutil.which("dpkg-query") else ():
        pattern = f"*{str(source).removeprefix('/usr')}"  # /lib is a link to /usr/lib, and dpkg may list either.
        answer = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True, check=False)
        name = answer.stdout.partition(":")[0]
        if name and (notice := Path("/usr/share/doc", name, "copyright")).exists():
            cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(errors="replace"))
            yield Origin(name, [notice, *filter(Path.exists, map(Path, cited))]), frozenset([source])
