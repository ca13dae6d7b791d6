"""Keeps the user's own matplotlib settings out of our figures, and finds fonts for the user's own words."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

FONT = "DejaVu Sans"
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A dollar sign in a name is a dollar sign.
    "svg.hashsalt": "skittish",  # The same results give the same files.
    "svg.fonttype": "none",
    "font.sans-serif": [FONT, "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def import_matplotlib() -> None:
    """It fails to load over a backend or a settings file that it cannot use, so it loads with neither.

    Both are then given to it if it will have them, for the sake of the caller's own plots.
    """
    if "matplotlib" in sys.modules:
        return
    elsewhere = chdir(Path(__file__).parent) if Path("matplotlibrc").exists() else nullcontext()
    with patch.dict(os.environ, MPLBACKEND="", MATPLOTLIBRC=os.devnull), elsewhere:
        matplotlib = import_module("matplotlib")
    with suppress(ValueError, OSError):
        matplotlib.rc_file(matplotlib.matplotlib_fname())
    if backend := os.environ.get("MPLBACKEND"):
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


@contextmanager
def styled(words: str) -> Iterator[None]:
    """Figures made in this block look the same for everyone. `words` has every letter that they may hold."""
    import matplotlib

    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    fonts: dict[Any, Any] = {"font.family": ["sans-serif", *_fonts_for(words)]}
    with matplotlib.rc_context(defaults | STYLE | fonts), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The page shows it in the browser's own fonts.
        yield


def _fonts_for(words: str) -> list[str]:
    """The installed families that have letters which ours lacks. matplotlib's own list of them may be out of date."""
    from matplotlib import font_manager

    def letters_of(path: Any) -> set[int]:
        return set(font_manager.get_font(path).get_charmap())

    missing, families = set(map(ord, words)) - letters_of(font_manager.findfont(FONT)), []
    paths = font_manager.findSystemFonts() if any(chr(letter).isprintable() for letter in missing) else []
    for path in sorted(paths, key=lambda path: ("serif" in path.lower(), "bold" in path.lower(), path)):
        with suppress(RuntimeError, OSError, NotImplementedError):  # Not every font can be drawn at any size.
            if missing & (letters := letters_of(path)):
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                missing -= letters
        if not missing:
            break
    return families
