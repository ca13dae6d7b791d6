"""The folder of the game's own recordings, which is held to a budget."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sim.base.writing import unused_name
from sim.replay.encoding import FORMAT

BUDGET_BYTES = 200 * 10**6
_OWN_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_[a-z0-9-]+\.replay")  # A renamed file is the player's, and stays.


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{re.sub('[^a-z0-9]+', '-', title.lower()).strip('-')}"
    return unused_name(folder / f"{stem}{suffix}")


def newest_first(folder: Path, suffix: str = ".replay") -> list[Path]:
    return [path for path, _ in _listing(folder, suffix)]


def is_kept(path: Path) -> bool:
    return _marker(path).exists() or not _OWN_NAME.fullmatch(path.name)


def keep(path: Path) -> None:
    """A marker beside the file does it, so that a recording can be kept while it is still being written."""
    if not is_kept(path):
        _marker(path).touch()


def prune(folder: Path) -> None:
    """Delete each recording that is not kept and does not fit the budget beside the newer ones that are left.

    The newest always stays, so that the player has a chance to keep it, and so does one from a later release.
    """
    total = 0
    for place, (path, status) in enumerate(entry for entry in _listing(folder) if not is_kept(entry[0])):
        if total + status.st_size <= BUDGET_BYTES:
            total += status.st_size
        elif place:
            with suppress(OSError):  # Windows will not delete a file that another program has open.
                if not FORMAT.is_newer(path):
                    path.unlink()


def _listing(folder: Path, suffix: str = ".replay") -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in filter(Path.is_file, folder.glob(f"*{suffix}")):
        with suppress(FileNotFoundError):  # Another copy of the game is pruning.
            found.append((path, path.stat()))
    return sorted(found, key=lambda entry: -entry[1].st_mtime)


def _marker(path: Path) -> Path:
    return path.with_suffix(".keep")
