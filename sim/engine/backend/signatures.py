"""An engine function's type annotations are its signature, so it is compiled once and its callers need nothing more."""

from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import numba
from numba import types
from numba.extending import lower_cast

# Filled in by the modules that define the engine's own types.
COMPILED_TYPES: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.none}


def type_of(dtype: Any) -> Any:
    """The compiled type of a numpy dtype."""
    return numba.from_dtype(dtype)


@cache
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
