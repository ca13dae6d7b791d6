"""Keeps two threads out of one world, where compiled code would hang or write out of bounds."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sim.base.errors import SkittishError

BUSY = "Another thread is using this world. Give each thread its own, such as a copy.copy."
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Owner = TypeVar("Owner")


def exclusive(
    function: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """For a function whose first argument is a world."""

    @wraps(function)
    def guarded(world: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if not world._in_use.acquire(blocking=False):
            raise SkittishError(BUSY)
        try:
            return function(world, *args, **kwargs)
        finally:
            world._in_use.release()

    return guarded
