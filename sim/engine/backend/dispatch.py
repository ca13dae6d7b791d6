"""Calls the compiled function that goes with a row of a table, as cheaply as if each call were written out."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from sim.engine.backend.lanes import LANES_TYPE, repeat

MOST_ROWS = 63  # A world's choice of rows is kept as the bits of one number.


def functions_named(names: Iterable[str], module: Mapping[str, Any]) -> list[Any]:
    """Find each row's function in a module's globals."""
    wanted = [name.replace(" ", "_") for name in names]
    if missing := [name for name in wanted if name not in module]:
        raise NotImplementedError(f"A table has a row for {missing[0]}, so {module['__file__']} needs that function.")
    if len(wanted) > MOST_ROWS:
        raise NotImplementedError(f"A table can have at most {MOST_ROWS} rows.")
    return [module[name] for name in wanted]


def _call(context: Any, builder: Any, function: Any, kinds: Iterable[Any], values: Iterable[Any]) -> Any:
    kind = context.typing_context.resolve_value_type(function)
    signature = context.typing_context.resolve_function_type(kind, tuple(kinds), {})
    arguments = [context.cast(builder, *cast) for cast in zip(values, kinds, signature.args, strict=True)]
    return context.get_function(kind, signature)(builder, arguments)


def by_row(functions: list[Any]) -> Callable[[int, tuple[Any, ...]], None]:
    """Return `call(row, arguments)`. Rows may share a function."""

    def typed(_typing: Any, _row: Any, arguments: Any) -> Any:
        def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            values, done = cgutils.unpack_tuple(builder, args[1]), builder.append_basic_block()
            blocks = {function: builder.append_basic_block() for function in functions}
            switch = builder.switch(args[0], blocks[functions[0]])
            for row, function in enumerate(functions):
                switch.add_case(row, blocks[function])
            for function, block in blocks.items():
                builder.position_at_end(block)
                _call(context, builder, function, arguments, values)
                builder.branch(done)
            builder.position_at_end(done)

        return types.none(types.int64, arguments), build

    return intrinsic(typed)  # type: ignore[no-any-return]


def for_rows(functions: list[Any], take: Any) -> Callable[[int, tuple[Any, ...]], None]:
    """Return `call(bits, arguments)`, which for each row whose bit is set does `take(arguments[0], row, result)`.

    A result that is one number is repeated in every lane.
    """

    def typed(_typing: Any, _bits: Any, arguments: Any) -> Any:
        def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            values, whole = cgutils.unpack_tuple(builder, args[1]), ir.IntType(64)
            for row, function in enumerate(functions):
                with builder.if_then(builder.icmp_unsigned("!=", builder.and_(args[0], whole(1 << row)), whole(0))):
                    result = _call(context, builder, function, arguments, values)
                    if (kind := function.signature.return_type) != LANES_TYPE:
                        result = _call(context, builder, repeat, [kind], [result])
                    _call(
                        context, builder, take, [arguments[0], types.int64, LANES_TYPE], [values[0], whole(row), result]
                    )

        return types.none(types.int64, arguments), build

    return intrinsic(typed)  # type: ignore[no-any-return]
