"""Plays a round's unseen reruns on another thread, a little ahead of the worlds on screen."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait

from sim.study.contest import Contest

STRETCH, STRETCHES_AHEAD = 24, 3  # the first is in ticks


class Reruns:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self._thread = ThreadPoolExecutor(1, "reruns")
        self._stretches = deque[tuple[int, Future[None]]]()  # the moment at which each ends
        self._reached = self._asked = 0

    def allow(self, substeps: int, patience: float | None) -> int:
        """As many of these as the reruns have played, once it has waited up to so many seconds for them."""
        shown = self.contest.shown
        if self.contest.meddled or shown.taken is not None:
            return substeps
        wanted, stretch = min(shown.moment + substeps, shown.end), STRETCH * shown.substeps
        while self._asked < min(wanted + (STRETCHES_AHEAD - 1) * stretch, shown.end):
            self._asked += stretch
            self._stretches.append((self._asked, self._thread.submit(self._play_to, self._asked)))
        wait([played for end, played in self._stretches if end - stretch < wanted], patience)
        while self._stretches and self._stretches[0][1].done():
            self._stretches[0][1].result()
            self._reached, _ = self._stretches.popleft()
        return max(0, min(wanted, self._reached) - shown.moment)

    def _play_to(self, moment: int) -> None:
        for pair in self.contest.reruns:
            pair.advance_to(moment)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
