"""What goes into the download, besides what PyInstaller finds by following imports."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import files, packages_distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from game.ui import resources

File = tuple[str, str, str]  # As PyInstaller lists one: its place in the download, its source and its kind.

WINDOWS = sys.platform == "win32"
SOURCES = Path(__file__).parents[2]
OURS = ("game", "sim")
OURS_LEFT_OUT = ("game.download", "sim.envs", "sim.learn")  # The last two need an extra, and a program in Python.
UNUSED = (
    "readline",
    "curses",
    "tkinter",
    "_tkinter",
    "pygame.midi",
    "pygame.pypm",
    "numba.np.ufunc.tbbpool",
    "numba.np.ufunc.omppool",
)
# Every Linux has the first two, and a newer one's graphics drivers fail to load beside an older copy.
UNWANTED_FILE = re.compile(r"libstdc\+\+\.so|libgcc_s\.so|portmidi|direct_url\.json|sample_data")


def modules() -> list[str]:
    """Those that no import statement names: many of ours, and the one that holds a library that mypyc has compiled."""
    sources = (path.relative_to(SOURCES) for package in OURS for path in (SOURCES / package).rglob("*.py"))
    ours = (".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in sources)
    installed = (file.parts[0].partition(".")[0] for name in _required_by("skittish") for file in files(name) or ())
    return [
        *(name for name in ours if not name.startswith(OURS_LEFT_OUT) and not name.endswith("__main__")),
        *(name for name in installed if name.endswith("__mypyc")),
    ]


def left_out() -> list[str]:
    """Whatever is installed but not required, so that the download is the same from any environment."""
    required = _required_by("skittish")
    others = (
        module
        for module, distributions in packages_distributions().items()
        if module.isidentifier() and required.isdisjoint(map(canonicalize_name, distributions))
    )
    return [*OURS_LEFT_OUT, *UNUSED, *(name for name in others if name not in sys.stdlib_module_names)]


def _required_by(name: str) -> set[str]:
    wanted = map(Requirement, requires(name) or ())
    needs = (one.name for one in wanted if not one.marker or one.marker.evaluate({"extra": ""}))
    return {str(canonicalize_name(name))}.union(*map(_required_by, needs))


def data() -> list[tuple[str, str]]:
    """Each source, with its folder in the download."""
    ours = (path for path in (SOURCES / "sim").rglob("*.*") if path.suffix != ".py" and "__pycache__" not in path.parts)
    return [
        *((str(path), str(path.parent.relative_to(SOURCES))) for path in ours),
        (str(resources.assets() / "__init__.py"), "skittish_assets"),
        *((str(resources.assets() / kind), f"skittish_assets/{kind}") for kind in ("art", "sound")),
        *((str(resources.font_file(family)), f"{package}/files") for family, (package, _) in resources.FONTS.items()),
    ]


def wanted(found: Iterable[File]) -> list[File]:
    return [file for file in found if not UNWANTED_FILE.search(file[0])]
