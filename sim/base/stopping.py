"""Makes every polite way of stopping a process act as Ctrl-C does, and keeps them all out of unfinished work."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Self

# From a scheduler or `kill`, a closed terminal, Windows' Ctrl-Break, and a limit on processor time.
REQUESTS = tuple(
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK", "SIGXCPU") if hasattr(signal, name)
)
SIGNALS = (signal.SIGINT, *REQUESTS)
ECHO_SECONDS = 5  # A request often comes twice, to the process and to its group.


class Stopped(KeyboardInterrupt):
    """A request to stop. Whatever clears up after Ctrl-C does so after this."""

    def __init__(self, number: int) -> None:
        self.number = number


def exit_status(stop: KeyboardInterrupt) -> int:
    return 128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT)


@contextmanager
def requests_as_ctrl_c() -> Iterator[None]:
    """Within this block, a request to stop raises `Stopped`, unless it was being ignored, as under nohup."""
    terminals = [number for number in (1, 2) if os.isatty(number)]
    last_heard = -float("inf")

    def stop(number: int, _frame: object) -> None:
        nonlocal last_heard
        for terminal in terminals:
            if not os.isatty(terminal):  # It has closed, and printing would fail.
                discard_output(terminal)
        if time.monotonic() - last_heard > ECHO_SECONDS:
            last_heard = time.monotonic()
            raise Stopped(number)

    heeded = [number for number in _audible(REQUESTS) if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


def discard_output(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _audible(signals: tuple[int, ...]) -> tuple[int, ...]:
    return signals if current_thread() is main_thread() else ()


class Hold:
    """Within this block, Ctrl-C and its like wait for `deliver`, `lifted` or the block's end."""

    def __enter__(self) -> Self:
        self._waiting: int | None = None
        self._lifted = False
        handlers = {number: signal.getsignal(number) for number in _audible(SIGNALS)}
        self._handlers = {number: handler for number, handler in handlers.items() if callable(handler)}
        for number in self._handlers:
            signal.signal(number, self._hear)
        return self

    def __exit__(self, ending: object, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if ending is None:
            self.deliver()

    def deliver(self) -> None:
        if (number := self._waiting) is not None:
            self._waiting, self._lifted = None, False  # So that pressing again cannot cut short the clearing up.
            self._handlers[number](number, None)

    @contextmanager
    def lifted(self) -> Iterator[None]:
        self._lifted = True
        try:
            self.deliver()
            yield
        finally:
            self._lifted = False

    def _hear(self, number: int, _frame: object) -> None:
        self._waiting = number
        if self._lifted:
            self.deliver()
