"""Saves and loads worlds, flocks and shadows: a container, written under the output rule."""

from collections.abc import Mapping
from typing import Any

from sim.base import container
from sim.base.errors import checking
from sim.base.outputs import Output
from sim.base.writing import FilePath, named, reporting

__all__ = ["FilePath", "checking", "read", "write"]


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
    with Output(named(path), kind, overwrite=overwrite, version=version).open() as file:
        container.pack(file, kind, version, header, arrays)


def read(path: FilePath, kind: str, version: int) -> container.Contents:
    """Return the header and arrays of a file of this kind, brought up to this version of its format."""
    with reporting("read", path):
        file = named(path).open("rb")
    return container.unpack(file, path, kind, version)
