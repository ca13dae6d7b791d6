"""Vector operations that numba does not find by itself.

Each lane rounds as a scalar would, and sums run in a fixed order, so the results are the same on every CPU.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from sim.engine.backend.signatures import COMPILED_TYPES

LANES = 8
WINDOW = 15  # Side of the square of tiles that `least_rank` reads.
RUN = 64  # Tiles that `flag_bits` reads.
POINTS = 16  # Points that `least_distance` reads.
NO_RANK = 255

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ROW = ir.VectorType(_I8, WINDOW + 1)


class Lanes(Protocol):
    """Eight float32 values."""

    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


LANES_TYPE = _LANES = COMPILED_TYPES[Lanes] = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _define_operator(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda left, right: _LANES if left == right == _LANES else None)
    lower_builtin(symbol, _LanesType, _LanesType)(lambda _, builder, __, args: getattr(builder, instruction)(*args))


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")


def _vector_at(context: Any, builder: Any, kind: Any, array: Any, start: Any, vector: Any) -> Any:
    view = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, _I64(vector.count - 1))):
            cgutils.do_boundscheck(context, builder, index, view.nitems)
    return builder.bitcast(builder.gep(view.data, [start]), vector.as_pointer())


def _repeat(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, count)(ir.Undefined), value, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, count)([0] * count))


def _fold(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    """Combine the two halves of a vector until one value is left."""
    while (half := vector.type.count // 2) > 0:
        halves = (ir.VectorType(_I32, half)(list(range(start, start + half))) for start in (0, half))
        vector = combine(*(builder.shuffle_vector(vector, vector, indices) for indices in halves))
    return builder.extract_element(vector, _I32(0))


def _joined(builder: Any, vectors: list[Any]) -> Any:
    while vectors[1:]:
        length = 2 * vectors[0].type.count
        vectors = [*vectors[2:], builder.shuffle_vector(*vectors[:2], ir.VectorType(_I32, length)(list(range(length))))]
    return vectors[0]


def _smaller(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", left, right), left, right)


def _least_lane(builder: Any, vector: Any) -> Any:
    name = f"llvm.vector.reduce.umin.v{vector.type.count}{vector.type.element}"
    least = cgutils.get_or_insert_function(builder.module, ir.FunctionType(vector.type.element, [vector.type]), name)
    return builder.zext(builder.call(least, [vector]), _I64)


def _flagged(builder: Any, tiles: Any, flag: Any) -> Any:
    masked = builder.and_(tiles, _repeat(builder, flag, tiles.type.count))
    return builder.icmp_unsigned("!=", masked, tiles.type(None))


@intrinsic
def _load(_typing: Any, array: Any, _start: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_vector_at(context, builder, array, args[0], args[1], _FLOATS), align=4)

    return _LANES(array, types.int64), build


@intrinsic
def _store(_typing: Any, array: Any, _start: Any, _lanes: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _vector_at(context, builder, array, args[0], args[1], _FLOATS), align=4)

    return types.none(array, types.int64, _LANES), build


@intrinsic
def _least_rank(_typing: Any, tiles: Any, _corner: Any, _stride: Any, _flag: Any, ranks: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        tile_array, corner, stride, flag, rank_array = args
        starts = (builder.add(corner, builder.mul(stride, _I64(row))) for row in range(WINDOW))
        rows = [builder.load(_vector_at(context, builder, tiles, tile_array, at, _ROW), align=1) for at in starts]
        seen = _joined(builder, [*rows, _ROW(None)])  # The widest vectors then take four rows at once.
        rank = builder.load(_vector_at(context, builder, ranks, rank_array, _I64(0), seen.type), align=1)
        unranked = _repeat(builder, _I8(NO_RANK), rank.type.count)
        return _least_lane(builder, builder.select(_flagged(builder, seen, flag), rank, unranked))

    return types.int64(tiles, types.int64, types.int64, types.uint8, ranks), build


@intrinsic
def _least_distance(_typing: Any, points: Any, _start: Any, _x: Any, _y: Any, _size: Any, _luck: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        array, start = args[:2]
        x, y, size, luck = (_repeat(builder, value, POINTS) for value in args[2:])
        length = builder.extract_value(context.make_array(points)(context, builder, array).shape, 1)
        starts = (builder.add(start, builder.mul(length, _I64(row))) for row in range(4))
        xs, ys, squared, tags = (
            builder.load(_vector_at(context, builder, points, array, at, x.type), align=4) for at in starts
        )
        for theirs, own in ((xs, x), (ys, y)):
            gap = _smaller(builder, builder.sub(theirs, own), builder.sub(own, theirs))  # Unsigned, so the positive.
            gap = _smaller(builder, gap, builder.sub(size, gap))
            squared = builder.add(squared, builder.mul(gap, gap))
        keys = ir.VectorType(_I64, POINTS)
        high, low = builder.zext(squared, keys), builder.zext(builder.xor(tags, luck), keys)
        return _least_lane(builder, builder.or_(builder.shl(high, keys([32] * POINTS)), low))

    return types.int64(points, types.int64, *[types.int32] * 4), build


@intrinsic
def _flag_bits(_typing: Any, tiles: Any, _start: Any, _flag: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        run = builder.load(_vector_at(context, builder, tiles, args[0], args[1], ir.VectorType(_I8, RUN)), align=1)
        return builder.bitcast(_flagged(builder, run, args[2]), _I64)

    return types.int64(tiles, types.int64, types.uint8), build


@intrinsic
def _prefetch(_typing: Any, array: Any, _row: Any, _offset: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        view = context.make_array(array)(context, builder, args[0])
        offset = builder.add(builder.mul(args[1], builder.extract_value(view.strides, 0)), args[2])
        address = builder.gep(builder.bitcast(view.data, cgutils.voidptr_t), [offset])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [address, _I32(0), _I32(3), _I32(1)])

    return types.none(array, types.int64, types.int64), build


@intrinsic
def _lanes_of(_typing: Any, _values: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        lanes = _FLOATS(ir.Undefined)
        for index, value in enumerate(cgutils.unpack_tuple(builder, args[0])):
            lanes = builder.insert_element(lanes, value, _I32(index))
        return lanes

    return _LANES(types.UniTuple(types.float32, LANES)), build


@intrinsic
def _blend(_typing: Any, _mask: Any, _chosen: Any, _others: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.VectorType(_I32, LANES))
        return builder.select(builder.icmp_signed("<", bits, bits.type(None)), args[1], args[2])

    return _LANES(_LANES, _LANES, _LANES), build


def _unary(signature: Any, emit: Callable[[Any, Any], Any]) -> Any:
    return intrinsic(lambda _typing, _value: (signature, lambda _, builder, __, args: emit(builder, *args)))


def _binary(signature: Any, emit: Callable[[Any, Any, Any], Any]) -> Any:
    return intrinsic(lambda _typing, _left, _right: (signature, lambda _, builder, __, args: emit(builder, *args)))


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _equal_bits(builder: Any, lanes: Any, value: Any) -> Any:
    equal = builder.fcmp_ordered("==", lanes, _repeat(builder, value, LANES))
    return builder.zext(builder.bitcast(equal, _I8), _I64)


# Starts count elements of a contiguous array, whatever its shape.
load: Callable[[NDArray[Any], int], Lanes] = _load
store: Callable[[NDArray[Any], int, Lanes], None] = _store
repeat: Callable[[float], Lanes] = _unary(_LANES(types.float32), lambda b, value: _repeat(b, value, LANES))
lanes_of: Callable[[tuple[float, ...]], Lanes] = _lanes_of
# (mask, chosen, others): `chosen` in the lanes where the mask is negative.
blend: Callable[[Lanes, Lanes, Lanes], Lanes] = _blend
magnitude: Callable[[Lanes], Lanes] = _unary(_LANES(_LANES), lambda b, lanes: _larger(b, lanes, b.fneg(lanes)))
total: Callable[[Lanes], float] = _unary(types.float32(_LANES), lambda b, lanes: _fold(b, lanes, b.fadd))
greatest: Callable[[Lanes], float] = _unary(
    types.float32(_LANES), lambda b, lanes: _fold(b, lanes, lambda left, right: _larger(b, left, right))
)
# One bit for each lane that holds the value.
equal_bits: Callable[[Lanes, float], int] = _binary(types.int64(_LANES, types.float32), _equal_bits)
lowest_bit: Callable[[int], int] = _unary(types.int64(types.int64), lambda b, bits: b.cttz(bits, cgutils.false_bit))
count_bits: Callable[[int], int] = _unary(types.int64(types.int64), ir.IRBuilder.ctpop)
# (tiles, corner, stride, flag, ranks): the least rank among a window's flagged tiles, or NO_RANK.
least_rank: Callable[[NDArray[Any], int, int, int, NDArray[Any]], int] = _least_rank
# (points, start, x, y, size, luck): over 16 columns (x, y, penalty, tag) on a torus, the least of
# (squared distance + penalty) << 32 | tag ^ luck.
least_distance: Callable[[NDArray[Any], int, int, int, int, int], int] = _least_distance
# (tiles, start, flag): one bit for each flagged tile of a run.
flag_bits: Callable[[NDArray[Any], int, int], int] = _flag_bits
# (array, row, byte offset): start loading that memory. Any place is harmless.
prefetch: Callable[[Any, int, int], None] = _prefetch
