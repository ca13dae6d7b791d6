"""A record that compiled code can only read, such as the settings. What follows from it is worked out outside loops.

Some of its fields have usual values. Code that is inlined under `with_usual_values` gets those as constants, so the
compiler leaves out every rule that they switch off.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

Usual = Mapping[str, Any]  # By field: a value, or for a record within, the same again.
AnyHandle = TypeVar("AnyHandle")


class MarkedAddress(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("address", types.voidptr), ("is_usual", types.boolean)])


def marked(builder: Any, address: Any, is_usual: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, [address, is_usual])


def unmarked(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    has_mark = isinstance(context.data_model_manager[kind], MarkedAddress)
    return builder.insert_value(value, cgutils.false_bit, 1) if has_mark else value


def invariant(builder: Any, address: Any) -> Any:
    """Load what only Python changes."""
    value = builder.load(address)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


class Fixed(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: np.dtype[Any], usual: Usual, path: str = "") -> None:
        self.fields: Any = dtype.fields
        self.usual = usual
        super().__init__(path or "SkittishFixed")

    def type_of(self, name: str) -> Any:
        dtype = self.fields[name][0]
        return (
            Fixed(dtype, self.usual.get(name, {}), f"{self.name}.{name}") if dtype.fields else numba.from_dtype(dtype)
        )


register_model(Fixed)(MarkedAddress)


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = Fixed

    def generic_resolve(self, record: Fixed, name: str) -> Any:
        return record.type_of(name) if name in record.fields else None


@lower_getattr_generic(Fixed)
def _read(context: Any, builder: Any, record: Fixed, value: Any, name: str) -> Any:
    start, is_usual = cgutils.unpack_tuple(builder, value, 2)
    kind, address = record.type_of(name), builder.gep(start, [cgutils.intp_t(record.fields[name][1])])
    if isinstance(kind, Fixed):
        return marked(builder, address, is_usual)
    model = context.data_model_manager[kind]
    stored = model.from_data(builder, invariant(builder, builder.bitcast(address, model.get_data_type().as_pointer())))
    if name not in record.usual:
        return stored
    return builder.select(is_usual, context.get_constant(kind, record.usual[name]), stored)


@intrinsic
def _with_usual_values(_typing: Any, handle: Any) -> Any:
    return handle(handle), lambda _, builder, __, args: builder.insert_value(args[0], cgutils.true_bit, 1)


with_usual_values: Callable[[AnyHandle], AnyHandle] = _with_usual_values
