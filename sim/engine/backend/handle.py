"""Lets compiled code reach all of a world's arrays through one pointer.

A tuple of arrays costs over 100 ns a call, and a structref counts references. Here Python owns the arrays and keeps
a table of their addresses and shapes, from which `state.name` makes a view.
"""

import operator
from functools import partial
from typing import Any, ClassVar

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)
from numpy.typing import NDArray

from sim.engine.backend.fixed import Fixed, MarkedAddress, Usual, invariant, marked
from sim.engine.backend.signatures import COMPILED_TYPES

_TABLE_WIDTH = 4  # An address and up to three lengths.
_FIELDS: dict[str, "_Field"] = {}


class View(types.Array):  # type: ignore[misc]
    """A contiguous array on which -1 is not the last item. Allowing for that cost a fifth of a sheep's turn."""

    def __init__(self, dtype: Any, ndim: int) -> None:
        super().__init__(dtype, ndim, "C", name=f"SkittishView({dtype}, {ndim})")

    def copy(self, dtype: Any = None, ndim: int | None = None, **_: Any) -> "View":
        return View(dtype or self.dtype, ndim or self.ndim)


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in index])
    return types.Integer.from_bitwidth(index.bitwidth, signed=False) if isinstance(index, types.Integer) else index


def _index_unsigned(operation: Any, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    view, index, *value = signature.args
    plain = signature.return_type(types.Array(view.dtype, view.ndim, "C"), _unsigned(index), *value)
    return context.get_function(operation, plain)(builder, args)


register_model(View)(models.ArrayModel)
for _index in (types.Integer, types.BaseTuple):
    lower_builtin(operator.getitem, View, _index)(partial(_index_unsigned, operator.getitem))
    lower_builtin(operator.setitem, View, _index, types.Any)(partial(_index_unsigned, operator.setitem))


class _Field:
    def __init__(self, dtype: Any, shape: tuple[int | None, ...], usual: Usual | None) -> None:
        self.dtype, self.shape, self.usual = np.dtype(dtype), shape, usual
        element = numba.from_dtype(self.dtype) if usual is None else Fixed(self.dtype, usual)
        self.compiled_type = View(element, len(shape)) if shape else element

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name, self.row = name, len(_FIELDS)
        _FIELDS[name] = self

    def __set__(self, handle: "Handle", value: NDArray[Any]) -> None:
        fits = all(wanted in (None, length) for wanted, length in zip(self.shape, value.shape, strict=True))
        if not (fits and value.dtype == self.dtype and value.flags.c_contiguous):
            raise TypeError(f"{self.name} cannot be {value.dtype} in the shape {value.shape}")
        handle.storage[self.name] = value
        handle.__dict__[self.name] = value if self.shape else value.view((np.record, self.dtype))[()]
        handle.table[self.row, : 1 + value.ndim] = (value.ctypes.data, *value.shape)


def field(dtype: Any, *shape: int | None, usual: Usual | None = None) -> Any:
    """Declare an array; None is a length that varies. With no shape, declare one record. `usual` makes it `Fixed`."""
    return _Field(dtype, shape, usual)


class _HandleType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("SkittishState")


class Handle:
    _numba_type_: ClassVar[Any] = _HandleType()

    def __init_subclass__(cls) -> None:
        COMPILED_TYPES[cls] = cls._numba_type_

    @classmethod
    def fields(cls) -> dict[str, Any]:
        return {name: value for name, value in vars(cls).items() if isinstance(value, _Field)}

    def __init__(self) -> None:
        self.table = np.zeros((len(_FIELDS), _TABLE_WIDTH), np.intp)
        self.storage: dict[str, NDArray[Any]] = {}  # Every field as an array, the single records too.
        self.address = self.table.ctypes.data

    def __reduce__(self) -> Any:
        raise TypeError("a copy would point at the original's arrays")


register_model(_HandleType)(MarkedAddress)


@unbox(_HandleType)
def _unbox(_type: Any, handle: Any, context: Any) -> Any:
    address = context.pyapi.object_getattr_string(handle, "address")
    pointer = context.pyapi.long_as_voidptr(address)
    context.pyapi.decref(address)
    return NativeValue(marked(context.builder, pointer, cgutils.false_bit))


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = _HandleType

    def generic_resolve(self, _type: Any, name: str) -> Any:
        return _FIELDS[name].compiled_type if name in _FIELDS else None


@lower_getattr_generic(_HandleType)
def _view(context: Any, builder: Any, _type: Any, handle: Any, name: str) -> Any:
    wanted = _FIELDS[name]
    address, is_usual = cgutils.unpack_tuple(builder, handle, 2)
    table = builder.bitcast(address, cgutils.intp_t.as_pointer())

    def read(column: int) -> Any:
        return invariant(builder, builder.gep(table, [cgutils.intp_t(wanted.row * _TABLE_WIDTH + column)]))

    if wanted.usual is not None:
        return marked(builder, builder.inttoptr(read(0), cgutils.voidptr_t), is_usual)
    if not wanted.shape:
        return builder.inttoptr(read(0), context.get_value_type(wanted.compiled_type))
    shape = [cgutils.intp_t(length) if length else read(1 + axis) for axis, length in enumerate(wanted.shape)]
    strides: list[ir.Value] = [cgutils.intp_t(wanted.dtype.itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    view = context.make_array(wanted.compiled_type)(context, builder)
    data = builder.inttoptr(read(0), view.data.type)
    context.populate_array(view, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return view._getvalue()
