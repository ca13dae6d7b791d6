"""Work that would hold up the frames."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]


class Job(Generic[T]):
    """`work` runs on a thread, and reports fractions done. Once the job is cancelled, its next report ends it.

    The exit waits for that, since compiled code can crash if it is cut off.
    """

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.fraction = 0.0
        self._cancelled = False
        self._future: Future[T] = Future()
        threading.Thread(name="job", target=self._run, args=[work]).start()

    @property
    def done(self) -> bool:
        return self._future.done()

    def wait(self) -> None:
        self._future.exception()

    def result(self) -> T:
        """Wait for it, and raise whatever it raised."""
        return self._future.result()

    def cancel(self) -> None:
        self._cancelled = True

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(self._report))
        except BaseException as error:
            self._future.set_exception(error)

    def _report(self, fraction: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.fraction = fraction
