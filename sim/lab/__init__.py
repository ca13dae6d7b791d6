"""Experiments: plan, run, store, analyse, report."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sim.lab.planning import read_plan
    from sim.lab.report.write import write_report
    from sim.lab.results import Results
    from sim.lab.runner import experiment

__all__ = ["Results", "experiment", "read_plan", "write_report"]

# These load on first use, so that mounting the commands costs nothing.
_HOMES = {"Results": "results", "experiment": "runner", "read_plan": "planning", "write_report": "report.write"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim.lab' has no attribute {name!r}")
    return getattr(import_module(f"sim.lab.{_HOMES[name]}"), name)
