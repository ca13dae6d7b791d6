"""Keeps Ctrl-C out of work that must not be left half done."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Hold:
    """Within this block, in the main thread, Ctrl-C waits for `deliver`, `lifted` or the block's end."""

    def __enter__(self) -> Self:
        self._pressed = self._lifted = False
        self._before = signal.getsignal(signal.SIGINT)
        if self._before != signal.SIG_IGN:  # As in a background job.
            signal.signal(signal.SIGINT, self._press)
        return self

    def __exit__(self, ending: object, *_: object) -> None:
        signal.signal(signal.SIGINT, self._before)
        if ending is None:
            self.deliver()

    def deliver(self) -> None:
        if self._pressed:
            self._lifted = False  # So that pressing again cannot cut short the clearing up.
            raise KeyboardInterrupt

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
