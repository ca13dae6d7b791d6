"""How engine functions are compiled and cached.

Type annotations are the signatures, so each function is compiled once, on first use. Fast-math stays off: every
computer must round alike.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from types import NoneType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
from numba import types
from numba.core.caching import FunctionCache
from numba.extending import lower_cast

from sim.base.errors import SkittishError
from sim.engine.backend.linking import EntryCompiler, HelperCompiler

if numba.config.DISABLE_JIT:
    raise SkittishError("Skittish's engine runs only compiled, so NUMBA_DISABLE_JIT must not be set.")

Function = TypeVar("Function", bound=Callable[..., Any])

# Filled in by the modules that define the engine's own types.
COMPILED_TYPES: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.none}
ENTRY_POINTS: list[Any] = []
HELPERS: list[Any] = []
DECLARATIONS = (
    "config.py",
    "genome.py",
    "terms.py",
    "tables/*.py",
)  # The modules of `sim.model` that compiled code is made from.


def _sources_digest() -> str:
    engine = Path(__file__).parent.parent
    sources = [
        *sorted(engine.rglob("*.py")),
        *sorted(file for name in DECLARATIONS for file in (engine.parent / "model").glob(name)),
    ]
    digest = hashlib.sha256(f"bounds checks: {numba.config.BOUNDSCHECK}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


_DIGEST = _sources_digest()


def type_of(dtype: Any) -> Any:
    """The compiled type of a numpy dtype."""
    return numba.from_dtype(dtype)


def compiled_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return types.Tuple([compiled_type(part) for part in get_args(hint)])
    if hasattr(hint, "_fields"):
        return types.BaseTuple.from_types([compiled_type(part) for part in get_type_hints(hint).values()], hint)
    return COMPILED_TYPES[hint]


@lower_cast(types.BaseNamedTuple, types.BaseNamedTuple)
def _cast_fields(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    """numba widens the items of a plain tuple, but not those of a named one."""
    return context.cast(builder, value, types.Tuple(source.types), types.Tuple(target.types))


def signature_of(function: Callable[..., Any]) -> Any:
    *arguments, result = map(compiled_type, get_type_hints(function).values())
    return result(*arguments)


def _helper(function: Function, *, inline: bool) -> Function:
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": inline, "error_model": "numpy"}
    dispatcher = numba.njit(**options, _nrt=False, pipeline_class=HelperCompiler)(function)
    resolve = dispatcher.get_call_template

    # Otherwise numba compiles a copy for every mix of integer widths and literals that callers pass.
    def resolve_as_annotated(_arguments: Any, _keywords: Any) -> Any:
        signature = signature_of(function)
        dispatcher.compile(signature)
        return resolve(signature.args, {})

    dispatcher.get_call_template = resolve_as_annotated
    HELPERS.append(dispatcher)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """A function that only compiled code may call."""
    return _helper(function, inline=False)


def inlined(function: Function) -> Function:
    """The same, copied into its callers: for what runs in every sheep's turn."""
    return _helper(function, inline=True)


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """A full disk, or a file that a power cut left short, costs a compilation instead of the run."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except (OSError, EOFError, UnpicklingError):
            return self._forget()

    def save_overload(self, signature: Any, code: Any) -> None:
        try:
            super().save_overload(signature, code)
        except (OSError, EOFError, UnpicklingError):
            self._forget()  # The index is written first, and may now name another build's file.

    def _forget(self) -> None:
        with suppress(OSError):
            self.flush()


def entry(function: Function) -> Function:
    """A function that Python calls. Its machine code is cached on disk."""
    # numba names the cache after the function, and would miss a change to a callee in another file.
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, pipeline_class=EntryCompiler)(
        function
    )
    with suppress(RuntimeError):  # With nowhere to write, each launch compiles.
        dispatcher._cache = _OptionalCache(function)
    ENTRY_POINTS.append(dispatcher)
    return cast(Function, dispatcher)
