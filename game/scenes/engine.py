"""Gets the engine ready while the window runs."""

import gc

import sim
from game.scenes.background import Job


class Engine:
    """Until `start` it counts as ready, and loads when it is first used."""

    def __init__(self) -> None:
        self.shown = 0.0  # The share that is done, smoothed for a bar.
        self._job: Job[None] | None = None

    @property
    def ready(self) -> bool:
        return self._job is None

    @property
    def compiling(self) -> bool:
        """That takes long. From the cache, it goes from nothing to done at one step."""
        return self._job is not None and 0 < self._job.fraction < 1

    def start(self) -> None:
        self._job = self._job or Job(lambda progress: sim.warm_up(progress, apart=True))

    def update(self, seconds: float) -> None:
        if job := self._job:
            self.shown += (job.fraction - self.shown) * min(1, 3 * seconds)
            if job.done:
                job.result()
                self._job = None
                gc.freeze()  # numba leaves so many objects that sweeping them would drop frames.

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
