"""Tells a caller as numba compiles each function."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from numba.core import event


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, before: Callable[[], None], after: Callable[[Any], None]) -> None:
        self.before, self.after = before, after

    def on_start(self, _compiling: Any) -> None:
        self.before()

    def on_end(self, compiling: Any) -> None:
        self.after(compiling.data["dispatcher"])


def listening(before: Callable[[], None], after: Callable[[Any], None]) -> AbstractContextManager[object]:
    """`after` is given the function. Neither is called for one that comes from the cache."""
    return event.install_listener("numba:compile", _Listener(before, after))  # type: ignore[no-any-return]
