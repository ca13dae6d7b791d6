"""The folder of the game's own recordings, which is held to a budget."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

BUDGET_BYTES = 200 * 10**6
_OWN_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_[a-z0-9-]+\.replay")  # A renamed file is the player's, and stays.


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{re.sub('[^a-z0-9]+', '-', title.lower()).strip('-')}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


def newest_first(folder: Path) -> list[Path]:
    return [path for path, _ in _listing(folder)]


def is_kept(path: Path) -> bool:
    return _marker(path).exists() or not _OWN_NAME.fullmatch(path.name)


def keep(path: Path) -> None:
    """A marker beside the file does it, so that a recording can be kept while it is still being written."""
    if not is_kept(path):
        _marker(path).touch()


def prune(folder: Path) -> None:
    """Delete the oldest recordings that are not kept, until those that are left fit the budget."""
    total = 0
    for path, status in _listing(folder):
        if not is_kept(path) and (total := total + status.st_size) > BUDGET_BYTES:
            with suppress(PermissionError):  # Windows will not delete a file that another program has open.
                path.unlink(missing_ok=True)


def _listing(folder: Path) -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in filter(Path.is_file, folder.glob("*.replay")):
        with suppress(FileNotFoundError):  # Another copy of the game is pruning.
            found.append((path, path.stat()))
    return sorted(found, key=lambda entry: -entry[1].st_mtime)


def _marker(path: Path) -> Path:
    return path.with_suffix(".keep")
