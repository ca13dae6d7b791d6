"""Marks the engine's functions. Each is compiled on first use, or by `sim.warm_up`, and then kept on disk."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from sim.base.errors import SkittishError
from sim.engine.backend import cache
from sim.engine.backend.calls import Helper
from sim.engine.backend.fingerprints import whole_fingerprint
from sim.engine.backend.linking import OPTIONS, entry_compiler
from sim.engine.backend.signatures import signature_of

if numba.config.DISABLE_JIT:
    raise SkittishError("Skittish's engine runs only compiled, so NUMBA_DISABLE_JIT must not be set.")

Function = TypeVar("Function", bound=Callable[..., Any])

ENTRY_POINTS: list[Any] = []


def compiled(function: Function) -> Function:
    """A function that only compiled code may call. It is never copied into its callers, which is slow to compile."""
    return cast(Function, Helper(function, inline=False))


def inlined(function: Function) -> Function:
    """The same, copied into its callers: for what runs in every sheep's turn."""
    return cast(Function, Helper(function, inline=True))


class _EntryCache(NullCache):  # type: ignore[misc]
    """numba's own cache goes by a function's file, and would miss a change to a callee in another."""

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def load_overload(self, _signature: Any, context: Any) -> Any:
        code = cache.read(self.dispatcher.name, whole_fingerprint(self.dispatcher))
        return code and CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, _signature: Any, result: Any) -> None:
        cache.write(self.dispatcher.name, whole_fingerprint(self.dispatcher), serialize.dumps(result._reduce()))


def entry(function: Function) -> Function:
    """A function that only Python may call."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    dispatcher.name = f"{function.__module__}.{function.__qualname__}"
    dispatcher._compiler.pipeline_class, dispatcher._cache = entry_compiler(dispatcher), _EntryCache(dispatcher)
    compile_for = dispatcher.compile
    # One version serves every call, and is the one in the cache. numba would make another for an int given as a float.
    dispatcher.compile = lambda _types=None: compile_for(signature_of(function).args)
    ENTRY_POINTS.append(dispatcher)
    return cast(Function, dispatcher)
