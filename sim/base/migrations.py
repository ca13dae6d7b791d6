"""The one chain by which a file of any kind and earlier version is brought up to date as it is read."""

import sys
from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from sim.base.errors import UnsupportedError, checking, whole_number

Content = TypeVar("Content")
Step = Callable[[Content], Content]

STEPS: dict[tuple[str, int], Step[Any]] = {}


def step(kind: str, version: int) -> Callable[[Step[Content]], Step[Content]]:
    """Register the function that turns this version of a kind into the next.

    It takes and returns `(header, arrays)` for a container, the connection for a database, and the parsed object for
    JSON. The chain keeps the version number.
    """

    def register(function: Step[Content]) -> Step[Content]:
        STEPS[kind, version] = function
        return function

    return register


def newer(sign: str) -> UnsupportedError:
    """The error for a file that is sound, but holds something that this release has no name for."""
    return UnsupportedError(f"{sign}, so it is from a newer Skittish. Upgrade to open it.")


def refuse_unknown(what: str, names: Iterable[str], known: Container[str]) -> None:
    """Names that have passed a checksum are no accident. To ignore one would lose it at the next save."""
    if unknown := [name for name in names if name not in known]:
        raise newer(f"{what} has the unknown name {min(unknown)!r}")


def check_version(path: object, found: Any, newest: int) -> int:
    with checking(path):
        version = whole_number("its version", found, 1, sys.maxsize)
    if version > newest:
        raise UnsupportedError(f"{path} is from a newer Skittish (format {version}). Upgrade to open it.")
    return version


def upgraded(path: object, kind: str, content: Content, found: Any, newest: int) -> Content:
    """Return the content of a file at version `found` as version `newest` would hold it."""
    steps = [STEPS[kind, version] for version in range(check_version(path, found, newest), newest)]
    with checking(path):
        for upgrade in steps:
            content = upgrade(content)
    return content
