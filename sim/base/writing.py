"""Writing that is all or nothing. Whether a file may be replaced is for `outputs` to say."""

import os
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from sim.base.errors import SkittishError

FilePath = str | os.PathLike[str]

LONGEST_NAME = 255
LONGEST_STEM_BYTES = 200  # `unused_name` adds to it.
# Windows will not replace a file that is open, and a virus scanner or another writer may have it so for a moment.
BUSY_PAUSES = (0.01, 0.03, 0.1, 0.3) if os.name == "nt" else ()


def named(path: FilePath) -> Path:
    """Return the path that a person means, in which a leading `~` is their home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises for a name such as ~draft.


@contextmanager
def drafted(target: Path) -> Iterator[tuple[Path, IO[bytes]]]:
    """Open a hidden file beside `target`. It is removed at the end, unless it has been given another name."""
    draft = target.with_name(f".skittish-{secrets.token_hex(8)}.part")
    try:
        with draft.open("x+b") as file:  # On Windows, `tempfile` keeps trying new names in a protected folder.
            with suppress(OSError):  # There may be no old file, or no modes on this disk.
                draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def finish(file: IO[bytes]) -> None:
    """Close a file once it is on disk."""
    file.flush()
    os.fsync(file.fileno())
    file.close()


def put_in_place(draft: Path, target: Path) -> None:
    for pause in BUSY_PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path`, whatever is there, once it is whole and on disk."""
    with reporting("write", path):
        target = writable_target(path)
        with drafted(target) as (draft, file):
            yield file
            finish(file)
            put_in_place(draft, target)


def write_atomically(path: FilePath, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def unused_name(path: Path) -> Path:
    """Return `path`, or if that is taken the first of NAME-2, NAME-3 and so on that is free."""
    stem = os.fsencode(path.stem)[:LONGEST_STEM_BYTES].decode(errors="ignore")
    names = (path.with_name(f"{stem}-{number}{path.suffix}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def make_folder(folder: Path) -> None:
    with reporting("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep a second program from writing its results over ours. The system frees the claim when we end."""
    from filelock import FileLock, Timeout  # It loads asyncio, which a plain run need not wait for.

    lock = FileLock(folder / ".lock", blocking=False)
    with reporting("write in", folder):
        try:
            lock.acquire()
        except Timeout:
            raise SkittishError(f"Another experiment or run is writing in {folder}.") from None
    try:
        yield
    finally:
        lock.release()


def writable_target(path: FilePath) -> Path:
    """Follow links, and refuse to put a file in the place of a folder, a pipe, a device or a protected file."""
    target = Path(os.path.realpath(path))
    if len(target.name) > LONGEST_NAME:  # Windows would only say that there is no such file yet.
        raise SkittishError(f"Cannot write {path}: its name is too long.")
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise SkittishError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not a file'}.")
        if not os.access(target, os.W_OK):
            raise SkittishError(f"Cannot write {path}: it is read-only.")
    return target


@contextmanager
def reporting(verb: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SkittishError(f"Cannot {verb} {path}: {error.strerror or error}.") from None
