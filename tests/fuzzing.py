"""Damages a file at random and uses it. It must be refused or be usable, in good time, and stay as it was."""

import faulthandler
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import sim
from tests import damage

HANG_SECONDS = 240  # It allows for compiling on a busy machine.
FAULTS = ("crashed", "wrong", "lost")


@dataclass
class Target:
    """`use(path, seed)` returns what came of the file. `edit(random, path)` changes a value in it, soundly packed."""

    name: str
    content: bytes
    use: Callable
    edit: Callable
    checksummed: bool = True  # If not, an accident may leave another file that is just as good.

    @cached_property
    def undamaged(self):
        with TemporaryDirectory() as folder:
            return self.use(self._written(folder), 1)

    def _written(self, folder):
        (path := Path(folder) / self.name).write_bytes(self.content)
        return path

    def outcome(self, seed, *, edited):
        """Return what became of one damaged copy."""
        random = np.random.default_rng(seed)
        with TemporaryDirectory() as folder:
            path = self._written(folder)
            if edited:
                self.edit(random, path)
            else:
                path.write_bytes(damage.by_accident(random, self.content))
            damaged = path.read_bytes()
            try:
                with warnings.catch_warnings(action="error", category=RuntimeWarning):
                    result = self.use(path, seed)
            except sim.SkittishError:
                kept = any(file.read_bytes() == damaged for file in path.parent.glob(f"*{self.name}"))
                return "refused" if kept else self._fault("lost", seed, "it was refused, and is gone")
            except Exception:
                return self._fault("crashed", seed, traceback.format_exc(-4))
        if result == self.undamaged:
            return "same"
        if self.checksummed and not edited:
            return self._fault("wrong", seed, "an accident changed the result")
        return "taken as edited"

    def _fault(self, kind, seed, words):
        print(f"{self.name}, seed {seed}: {words}", file=sys.stderr, flush=True)
        return kind


def fuzz(targets, rounds, first_seed=0, only=""):
    """Damage each target so many times by accident, and as many by an edit."""
    total = Counter()
    for target in (target for target in targets if only in target.name):
        assert target.undamaged is not None
        for edited in (False, True):
            counts = Counter()
            for seed in range(int(first_seed), int(first_seed) + int(rounds)):
                faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
                counts[target.outcome(seed, edited=edited)] += 1
            print(target.name, "edited" if edited else "by accident", dict(counts), flush=True)
            assert counts["refused"]
            total += counts
    faulthandler.cancel_dump_traceback_later()
    assert total
    assert not any(total[fault] for fault in FAULTS)
