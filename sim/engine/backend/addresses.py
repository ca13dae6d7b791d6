"""Lets compiled code take an address for what it is known to point at."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from sim.engine.backend.fixed import marked
from sim.engine.backend.handle import Handle

AnyHandle = TypeVar("AnyHandle", bound=Handle)


def handle_at(kind: type[AnyHandle]) -> Callable[[int], AnyHandle]:
    """Return the function that gives the handle whose `address` a number is. Python must keep that handle alive."""

    def typed(_typing: Any, _address: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return marked(builder, builder.inttoptr(args[0], cgutils.voidptr_t), cgutils.false_bit)

        return kind._numba_type_(types.int64), build

    return intrinsic(typed)  # type: ignore[no-any-return]


def floats_in() -> Callable[[Any], Any]:
    """Return the function that lets a record of float32 fields be indexed by number."""

    def typed(_typing: Any, record: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.bitcast(args[0], context.get_value_type(signature.return_type))

        return types.CPointer(types.float32)(record), build

    return intrinsic(typed)  # type: ignore[no-any-return]
