"""Keeps Ctrl-C out of work that must not be left half done."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Self


class Hold:
    """Within this block, Ctrl-C waits for `deliver`, `lifted` or the block's end."""

    def __enter__(self) -> Self:
        self._pressed = self._lifted = False
        handler = signal.getsignal(signal.SIGINT)
        # Only the main thread hears it, and a background job does not.
        self._handler = handler if callable(handler) and current_thread() is main_thread() else None
        if self._handler:
            signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, ending: object, *_: object) -> None:
        if self._handler:
            signal.signal(signal.SIGINT, self._handler)
        if ending is None:
            self.deliver()

    def deliver(self) -> None:
        if self._pressed and self._handler:
            self._pressed = self._lifted = False  # So that pressing again cannot cut short the clearing up.
            self._handler(signal.SIGINT, None)

    @contextmanager
    def lifted(self) -> Iterator[None]:
        self._lifted = True
        try:
            self.deliver()
            yield
        finally:
            self._lifted = False

    def _press(self, *_: object) -> None:
        self._pressed = True
        if self._lifted:
            self.deliver()
