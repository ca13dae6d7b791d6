"""Lets a world or flock be kept in an open binary file as well as under a name, as a host game's saves need."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from sim.base import container, store
from sim.base.errors import SkittishError

File = store.FilePath | IO[bytes]


def write(
    file: File, kind: str, version: int, header: Mapping[str, Any], arrays: Mapping[str, Any], *, overwrite: bool
) -> None:
    if isinstance(file, str | os.PathLike):
        store.write(file, kind, version, header, arrays, overwrite=overwrite)
        return
    packed = io.BytesIO()  # First, so that what cannot be saved leaves nothing in the file.
    container.pack(packed, kind, version, header, arrays)
    with _using(file, "write"):
        file.write(packed.getvalue())


@contextmanager
def reading(file: File, kind: str, version: int) -> Iterator[container.Contents]:
    """An open file is read from where it is to its end, and left open. Faults found in the block name the file."""
    if isinstance(file, str | os.PathLike):
        name, contents = str(file), store.read(file, kind, version)
    else:
        with _using(file, "read"):
            name, content = _name(file), file.read()
        if not content:
            raise SkittishError(f"There is nothing more to read in {name}. If it was just written, seek(0) first.")
        contents = container.unpack(io.BytesIO(content), name, kind, version)
    with store.checking(name):
        yield contents


@contextmanager
def _using(file: IO[bytes], verb: str) -> Iterator[None]:
    if isinstance(file, io.TextIOBase):
        raise SkittishError(f"Cannot {verb} {_name(file)} as text. Open it with the mode '{verb[0]}b'.")
    if not hasattr(file, verb):
        raise SkittishError(f"Give a path or an open binary file; got {file!r:.40}.")
    try:
        yield
    except io.UnsupportedOperation:
        raise SkittishError(f"Cannot {verb} {_name(file)}. Open it with the mode '{verb[0]}b'.") from None
    except (OSError, ValueError) as error:  # The second is for a closed file.
        raise SkittishError(f"Cannot {verb} {_name(file)}: {str(error).rstrip('.')}.") from None


def _name(file: IO[bytes]) -> str:
    return str(getattr(file, "name", "the file"))
