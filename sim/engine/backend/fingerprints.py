"""Digests all that a function's machine code is made from, and nothing else.

That is its bytecode, the values of the globals that it names, the layout of its arguments, and the backend. So editing
a comment or a description recompiles nothing, and no source file is needed.
"""

import dis
import hashlib
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import cache
from importlib.util import find_spec
from types import CodeType, ModuleType, NoneType
from typing import Any, get_args, get_origin

import numpy as np
from numba.core.extending import _Intrinsic

from sim.engine.backend.calls import Helper
from sim.engine.backend.handle import Handle
from sim.engine.backend.signatures import COMPILED_TYPES

MAKES_CODE = ("addresses", "calls", "dispatch", "fixed", "handle", "lanes", "linking", "signatures")
LOAD = dis.opmap["LOAD_GLOBAL"]


def digest_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@cache
def reachable(function: Any) -> tuple[Any, ...]:
    """Every helper that a function calls, directly or not."""
    found: dict[Any, None] = {}
    for callee in _callees(function):
        found |= dict.fromkeys((*reachable(callee), callee))
    return tuple(found)


@cache
def own_fingerprint(function: Any) -> str:
    """Of its callees, only the names and signatures count."""
    source = function.py_func
    named = [(name, _describe(value)) for name, value in _globals(source).items()]
    kind = source.__qualname__, _hints(source), getattr(function, "inline", None)
    return digest_of(_backend(), kind, _bytecode(source.__code__, source.__doc__), named)


def whole_fingerprint(function: Any) -> str:
    return digest_of(*map(own_fingerprint, (function, *reachable(function))))


@cache
def _backend() -> str:
    specs: list[Any] = [find_spec(f"{__package__}.{name}") for name in MAKES_CODE]
    return digest_of(*(_bytecode(spec.loader.get_code(spec.name)) for spec in specs))


def _bytecode(code: CodeType, docstring: str | None = None) -> object:
    constants = [None if constant is docstring else constant for constant in code.co_consts]
    return code.co_code, code.co_names, [_bytecode(one) if isinstance(one, CodeType) else one for one in constants]


@cache
def _globals(source: Callable[..., Any]) -> dict[str, Any]:
    """`dis` would take longer over this than the rest of a launch."""
    code, names = source.__code__.co_code, source.__code__.co_names
    loaded = {argument >> 1 for operation, argument in zip(code[::2], code[1::2], strict=True) if operation == LOAD}
    used = (name for index, name in enumerate(names) if index % 128 in loaded)  # One byte holds 7 bits of an index.
    return {name: source.__globals__[name] for name in used if name in source.__globals__}


def _enclosed(intrinsic: Any) -> Iterator[Any]:
    """The engine functions and handles that an intrinsic was made for."""
    for cell in intrinsic._defn.__closure__ or ():
        for value in cell.cell_contents if isinstance(cell.cell_contents, list) else [cell.cell_contents]:
            if isinstance(value, Helper | type):
                yield value


def _callees(function: Any) -> Iterator[Any]:
    for value in _globals(function.py_func).values():
        candidates = _enclosed(value) if isinstance(value, _Intrinsic) else [value]
        yield from (candidate for candidate in candidates if isinstance(candidate, Helper))


def _describe(value: Any) -> object:
    if isinstance(value, int | float | str | np.generic | NoneType):
        return value
    if isinstance(value, tuple):
        return [_describe(part) for part in value]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    return _describe_declared(value)


@cache
def _describe_declared(value: Any) -> str:
    parts: object
    if isinstance(value, Helper):
        parts = value.name, _hints(value.py_func)
    elif isinstance(value, _Intrinsic):
        parts = [_describe(enclosed) for enclosed in _enclosed(value)], value._defn.__qualname__
    elif isinstance(value, EnumType):
        parts = [(name, member.value) for name, member in value.__members__.items()]  # type: ignore[var-annotated]
    elif get_origin(value) is tuple:
        parts = _describe(get_args(value))
    elif isinstance(value, type) and issubclass(value, Handle):
        parts = [(name, one.row, one.dtype.descr, one.shape, one.usual) for name, one in value.fields().items()]
    elif isinstance(value, type) and hasattr(value, "columns"):
        parts = value.dtype.descr  # type: ignore[attr-defined]
    elif hasattr(value, "_fields"):
        parts = value.__name__, value._fields, _hints(value)
    elif isinstance(value, ModuleType) and value.__name__ in ("math", "numpy"):
        parts = value.__name__
    elif value in COMPILED_TYPES:
        parts = str(COMPILED_TYPES[value])
    else:
        raise NotImplementedError(f"Compiled code cannot use {value!r}, since a change to it would go unnoticed.")
    return digest_of(parts)


def _hints(annotated: Any) -> object:
    return _describe(tuple(annotated.__annotations__.values()))
