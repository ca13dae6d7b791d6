"""The npz container: plain arrays under a header of JSON. Reading one never runs code from it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sim.base import migrations
from sim.base.errors import BAD_CONTENT, SkittishError

Contents = tuple[dict[str, Any], dict[str, NDArray[Any]]]

MAX_UNPACKED_BYTES = 16 * 2**30
_HEADER = "header"
_BAD_PACKING = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError)


def pack(file: IO[bytes], kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    text = json.dumps({"skittish": kind, "version": version, **header}, default=plain)
    np.savez(file, allow_pickle=False, **{_HEADER: np.frombuffer(text.encode(), np.uint8)}, **arrays)


def plain(value: object) -> Any:
    """For `json.dumps(default=...)`, so that numpy's numbers work wherever Python's do."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be saved, since JSON has no form for it.")


def unpack(file: IO[bytes], path: object, kind: str, version: int) -> Contents:
    """Read an open file, close it, and return its contents in this version. `path` is what errors call it."""
    with _archive(file, path, kind) as archive:
        header = _header(archive)
        if header["skittish"] != kind:
            raise SkittishError(f"{path} is a Skittish {header['skittish']}, not a {kind}.")
        found = migrations.check_version(path, header["version"], version)  # A newer one may hold anything.
        arrays = {name.removesuffix(".npy"): _read_array(archive, name) for name in archive.namelist()}
    del arrays[_HEADER]
    header, arrays = migrations.upgraded(path, kind, (header, arrays), found, version)
    return header | {"version": version}, arrays


def kind_and_version(file: IO[bytes]) -> tuple[str, int] | None:
    """Return None for a file that is not a container."""
    try:
        with _archive(file, "", "") as archive:
            header = _header(archive)
            return str(header["skittish"]), int(header["version"])
    except SkittishError:
        return None


def _header(archive: zipfile.ZipFile) -> dict[str, Any]:
    header: dict[str, Any] = json.loads(_read_array(archive, f"{_HEADER}.npy").tobytes())
    return header


def unpack_arrays(content: bytes, kind: str) -> list[NDArray[Any]]:
    """Read an npz with no header, which is part of another file."""
    with _archive(io.BytesIO(content), f"a {kind}", kind) as archive:
        return [_read_array(archive, name) for name in archive.namelist()]


@contextmanager
def _archive(file: IO[bytes], path: object, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise SkittishError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB.")
            yield archive
    except SkittishError:
        raise
    except MemoryError:
        raise SkittishError(f"{path} is too large for this computer's memory, or is damaged.") from None
    except (*_BAD_PACKING, *BAD_CONTENT):
        raise SkittishError(f"{path} is damaged, or is not a Skittish {kind}.") from None


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(name)
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # Reading to the end is also what checks the CRC.
            raise ValueError(name)
        return array
