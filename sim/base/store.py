"""Versioned files of plain arrays. A write is all or nothing, and a read never runs code from the file."""

import io
import json
import os
import secrets
import shutil
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import SkittishError, UnsupportedError, whole_number

FilePath = str | os.PathLike[str]

MAX_UNPACKED_BYTES = 16 * 2**30
_HEADER = "header"
_BAD_PACKING = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError)
_BAD_CONTENT = (KeyError, ValueError, TypeError, OverflowError, IndexError, RecursionError, TokenError)


@contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` only once it is whole and on disk."""
    with _reporting("write", path):
        target = _target(path)
        draft = _draft_beside(target)
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # There may be no old file, or no modes on this disk.
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    with _reporting("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keep a second program from writing its results over ours. The system frees the claim when we end."""
    from filelock import FileLock, Timeout  # It loads asyncio, which a plain run need not wait for.

    lock = FileLock(folder / ".lock", blocking=False)
    with _reporting("write in", folder):
        try:
            lock.acquire()
        except Timeout:
            raise SkittishError(f"Another experiment or run is writing in {folder}.") from None
    try:
        yield
    finally:
        lock.release()


def check_targets(*paths: FilePath | None, **by_kind: FilePath | None) -> None:
    """Refuse now the files that could not be written at the end of a long job.

    One that is given by its kind, as in `world=path`, may replace only a file of that kind.
    """
    targets = set()
    for path in filter(None, [*paths, *by_kind.values()]):
        with _reporting("write", path):
            target = _target(path)
            draft = _draft_beside(target)  # On Windows, `tempfile` keeps trying new names in a protected folder.
            draft.touch(exist_ok=False)
            draft.unlink()
        if target in targets:
            raise SkittishError(f"Two results cannot both be written to {path}.")
        targets.add(target)
    for kind, named in by_kind.items():
        if named and Path(named).exists() and Path(named).stat().st_size:
            _check_replaceable(Path(named), kind)


def _check_replaceable(path: Path, kind: str) -> None:
    try:
        with _reporting("read", path), _archive(path.open("rb"), path, kind) as archive:
            _header(archive, path, kind)
    except SkittishError as error:
        raise SkittishError(f"{error} It will not be replaced, so choose another name.") from None


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".skittish-{secrets.token_hex(8)}.part")


def _target(path: FilePath) -> Path:
    """Follow links, and refuse to put a file in the place of a folder, a pipe, a device or a protected file."""
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise SkittishError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not a file'}.")
        if not os.access(target, os.W_OK):
            raise SkittishError(f"Cannot write {path}: it is read-only.")
    return target


@contextmanager
def _reporting(verb: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SkittishError(f"Cannot {verb} {path}: {error.strerror or error}.") from None


def write_atomically(path: FilePath, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def write(
    path: FilePath,
    kind: str,
    version: int,
    header: Mapping[str, Any],
    arrays: Mapping[str, Any],
    *,
    overwrite: bool = False,
) -> None:
    """Write an npz file: the arrays, and a header of JSON."""
    with replacing(path) as file:
        pack(file, kind, version, header, arrays)


def pack(file: IO[bytes], kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    text = json.dumps({"skittish": kind, "version": version, **header})
    np.savez(file, allow_pickle=False, **{_HEADER: np.frombuffer(text.encode(), np.uint8)}, **arrays)


def read(path: FilePath, kind: str, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """Return the header and arrays of a file of this kind, in this version of its format or an earlier one."""
    with _reporting("read", path):
        file = Path(path).open("rb")  # noqa: SIM115  Once it is open, an OSError means damage, such as a bad offset.
    return unpack(file, path, kind, version)


def unpack(file: IO[bytes], path: FilePath, kind: str, version: int) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """Read an open file and close it. `path` is what errors call it."""
    with _archive(file, path, kind) as archive:
        header = _header(archive, path, kind)
        check_version(path, header["version"], version)
        return header, {name.removesuffix(".npy"): _read_array(archive, name) for name in archive.namelist()}


def _header(archive: zipfile.ZipFile, path: FilePath, kind: str) -> dict[str, Any]:
    header: dict[str, Any] = json.loads(_read_array(archive, f"{_HEADER}.npy").tobytes())
    if header["skittish"] != kind:
        raise SkittishError(f"{path} is a Skittish {header['skittish']}, not a {kind}.")
    return header


def unpack_arrays(content: bytes, kind: str) -> list[NDArray[Any]]:
    """Read an npz with no header, which is part of another file."""
    with _archive(io.BytesIO(content), f"a {kind}", kind) as archive:
        return [_read_array(archive, name) for name in archive.namelist()]


def check_version(path: FilePath, found: Any, newest: int) -> None:
    with checking(path):
        found = whole_number("its version", found, 1, sys.maxsize)
    if found > newest:
        raise UnsupportedError(f"{path} is from a newer Skittish (format {found}). Upgrade to open it.")


@contextmanager
def _archive(file: IO[bytes], path: FilePath, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SkittishError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB.")
            yield archive
    except SkittishError:
        raise
    except MemoryError:
        raise SkittishError(f"{path} is too large for this computer's memory, or is damaged.") from None
    except (*_BAD_PACKING, *_BAD_CONTENT):
        raise SkittishError(f"{path} is damaged, or is not a Skittish {kind}.") from None


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # Reading to the end is also what checks the CRC.
            raise ValueError(name)
        return array


@contextmanager
def checking(path: FilePath) -> Iterator[None]:
    """Turn whatever is missing or wrong in what `read` returned into an error that names the file."""
    try:
        yield
    except UnsupportedError as error:
        raise UnsupportedError(f"In {path}: {error}") from None
    except (*_BAD_CONTENT, AttributeError) as error:
        detail = f"it lacks {error}." if isinstance(error, KeyError) else error
        raise SkittishError(f"{path} is damaged: {detail}") from None
