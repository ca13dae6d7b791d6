"""Runs trials on those workers of a Dask cluster whose rules are ours."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from sim.base.errors import SkittishError, need_extra
from sim.lab.identity import Probe
from sim.lab.plan import Outcome, Trial
from sim.lab.user_code import described
from sim.lab.workers import attempt

CONNECT_SECONDS = 10
MOST_STRANDINGS = 3  # A trial that keeps losing its workers is probably what kills them.
LOST = "Lost the Dask scheduler. The finished trials are kept, and the same command goes on from here."

log = logging.getLogger("skittish")


def attempt_each(trials: Sequence[Trial]) -> list[Outcome]:
    return [attempt(trial) for trial in trials]


class Cluster:
    """A worker that joins runs the probes first. One that ends them otherwise is named, and is sent nothing more."""

    def __init__(self, client: Any) -> None:
        self.probes: Sequence[Probe] = ()
        self._client = client
        self._probing: dict[str, Future[list[Outcome]]] = {}
        self._objections: dict[str, str | None] = {}  # For each worker that has run the probes.
        self._usable: list[str] = []
        self._sent: dict[Future[Outcome], tuple[Trial, list[str]]] = {}
        self._strandings: Counter[tuple[str, int]] = Counter()

    def count(self) -> int:
        threads = self._threads()
        for address in threads.keys() - self._probing.keys() - self._objections.keys():
            self._probing[address] = self._on([address]).submit(attempt_each, [probe.trial for probe in self.probes])
        for address in [address for address, future in self._probing.items() if future.done()]:
            self._judge(address, self._probing.pop(address))
        if threads and all(self._objections.values()) and threads.keys() <= self._objections.keys():
            address = min(threads)
            raise SkittishError(f"No Dask worker has these rules. On {address}, {self._objections[address]}.")
        self._usable = [address for address in threads if self._objections.get(address, "unknown") is None]
        for future, (_, allowed) in self._sent.items():
            if threads.keys().isdisjoint(allowed):  # Or it would wait for those workers for ever.
                future.cancel()
        return sum(threads[address] for address in self._usable)

    def submit(self, trial: Trial) -> Future[Outcome]:
        future: Future[Outcome] = self._on(self._usable).submit(attempt, trial)
        self._sent[future] = (trial, self._usable)
        return future

    def outcome(self, future: Future[Outcome]) -> Outcome | None:
        trial, _ = self._sent.pop(future)
        if future.cancelled():
            self._strandings[key := (trial.condition.name, trial.number)] += 1
            return (
                None if self._strandings[key] < MOST_STRANDINGS else Outcome({}, error="Its workers kept going away.")
            )
        error = future.exception()  # Dask gives up on a trial that has taken down several workers.
        return Outcome({}, error=described(error)) if error else future.result()

    def _threads(self) -> dict[str, int]:
        try:
            if self._client.status == "running":
                return dict(self._client.nthreads())
        except OSError:
            pass
        raise SkittishError(LOST)

    def _on(self, addresses: list[str]) -> Any:
        return self._client.get_executor(pure=False, workers=addresses, allow_other_workers=False)

    def _judge(self, address: str, future: Future[list[Outcome]]) -> None:
        if future.cancelled():
            return
        if error := future.exception():
            objection: str | None = f"a short trial fails with {described(error)}"
        else:
            objection = next(filter(None, map(Probe.objection, self.probes, future.result())), None)
        self._objections[address] = objection
        if objection:
            log.warning("Not using the Dask worker %s, which has other rules: %s.", address, objection)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    need_extra("--scheduler", "cluster", "distributed")
    try:
        client = import_module("distributed").Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:  # The last two may come of Dask's own settings files.
        raise SkittishError(f"Cannot reach a Dask scheduler at {address}: {error}.") from None
    with client:
        yield Cluster(client)
