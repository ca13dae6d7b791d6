"""Tells whether Skittish wrote a file, and as what.

A container or database says so itself. A picture carries a seal. Any other file is known by a line in its folder's
manifest. A seal and a line both hold a digest, so a file that has been edited since is no longer ours.

A seal is a comment or chunk at the end of a PNG, GIF or WebP: `Skittish KIND DIGEST`, with a SHA-256. A line is `DIGEST
KIND`, and the manifest lies beside the file or at the top of an experiment's folder. Deleting it loses no results.
"""

import hashlib
import re
import zlib
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple, cast

from sim.base import database

MANIFEST = ".skittish-written"
_SEAL = re.compile(rb"Skittish ([a-z -]+) ([0-9a-f]{64})")
_SEAL_ROOM = 200  # A seal is within so many bytes of a picture's end,
_UNSEALED_START = 8  # and covers all before it but these, in which a WebP has its length.
_FRAMING_BYTES = (16, 3, 8)  # What a PNG, a GIF and a WebP put before a seal.


class Origin(NamedTuple):
    kind: str
    version: int = 1


def origin(path: Path, folder: Path) -> Origin | None:
    """Return what Skittish wrote this file as, if it did. `folder` has the manifest."""
    from sim.base import container  # It loads numpy, which `--help` need not wait for.

    found = container.kind_and_version(path.open("rb")) or database.kind_and_version(path)
    if found:
        return Origin(*found)
    with path.open("rb") as file:
        kind = _sealed_as(file) or _listed_as(file, folder)
    return Origin(kind) if kind else None


def mark(file: IO[bytes], kind: str, folder: Path) -> None:
    """Make a whole file, open to read and write, known to `origin`."""
    file.seek(0)
    start = file.read(12)
    if start.startswith(b"\x89PNG"):
        _seal_png(file, kind)
    elif start.startswith(b"GIF8"):
        _seal_gif(file, kind)
    elif start.startswith(b"RIFF") and start.endswith(b"WEBP"):
        _seal_webp(file, kind)
    elif not start.startswith(b"PK\x03\x04"):
        enlist(file, kind, folder)


def enlist(file: IO[bytes], kind: str, folder: Path) -> None:
    """Lines are only ever added, so a crash or a second writer cannot disown a file."""
    line = f"{_digest(file)} {kind}\n".encode()
    # Finished work is worth more than its line, without which it is merely never replaced.
    with suppress(OSError), (folder / MANIFEST).open("a+b") as manifest:
        manifest.seek(0)
        if line not in manifest.read():
            manifest.write(line)


def _listed_as(file: IO[bytes], folder: Path) -> str | None:
    try:
        lines = (folder / MANIFEST).read_bytes()
    except FileNotFoundError:
        return None
    _, found, rest = lines.rpartition(f"{_digest(file)} ".encode())
    return rest.partition(b"\n")[0].strip().decode(errors="replace") if found else None


def _digest(file: IO[bytes]) -> str:
    file.seek(0)
    return hashlib.file_digest(cast(BufferedReader, file), "sha256").hexdigest()


def _seal(file: IO[bytes], kind: str, end: int) -> bytes:
    """Return the seal of a picture up to `end`, and leave the file there."""
    file.seek(_UNSEALED_START)
    digest = hashlib.sha256(file.read(max(end - _UNSEALED_START, 0))).hexdigest()
    return f"Skittish {kind} {digest}".encode()


def _sealed_as(file: IO[bytes]) -> str | None:
    tail = file.seek(max(file.seek(0, 2) - _SEAL_ROOM, 0))
    if found := _SEAL.search(file.read()):
        kind = found[1].decode()
        if any(_seal(file, kind, tail + found.start() - framing) == found[0] for framing in _FRAMING_BYTES):
            return kind
    return None


def _seal_png(file: IO[bytes], kind: str) -> None:
    end = file.seek(-12, 2)
    last_chunk = file.read()
    chunk = b"tEXtComment\0" + _seal(file, kind, end)
    file.write((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + last_chunk)


def _seal_gif(file: IO[bytes], kind: str) -> None:
    seal = _seal(file, kind, file.seek(-1, 2))
    file.write(b"!\xfe" + bytes([len(seal)]) + seal + b"\0;")


def _seal_webp(file: IO[bytes], kind: str) -> None:
    seal = _seal(file, kind, file.seek(0, 2))
    file.write(b"SKIT" + len(seal).to_bytes(4, "little") + seal + bytes(len(seal) % 2))
    length = file.tell() - 8
    file.seek(4)
    file.write(length.to_bytes(4, "little"))
