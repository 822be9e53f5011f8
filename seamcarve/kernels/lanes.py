"""Sixteen integers at a time, and the memory operations that Numba has no words for.

The search's rows are too short for the auto-vectoriser, whose set-up and scalar tail would take
most of the time. LLVM splits these vectors to fit whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from seamcarve.kernels.layout import LANES

_WORD = ir.IntType(32)


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


register_model(Lanes)(
    lambda manager, lanes: models.PrimitiveModel(manager, lanes, _vector(lanes.dtype))
)


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    function: Callable[..., Any] = intrinsic(typer)
    return function


def _vector(dtype: Any) -> Any:
    return ir.VectorType(ir.IntType(dtype.bitwidth), LANES)


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any, count: Any) -> Any:
    """The address of `count` items from flat index `at`, checked if Numba checks bounds."""
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck and count is not None:
        count = at.type(count) if isinstance(count, int) else count
        limit = builder.add(array.nitems, at.type(1))
        for index in (at, count, builder.add(at, count)):
            cgutils.do_boundscheck(context, builder, index, limit)
    return builder.gep(array.data, [at])


def _spread(context: Any, builder: Any, kind: Any, value: Any, lanes: Lanes) -> Any:
    """`value` as a vector: itself, or a number in every lane."""
    if isinstance(kind, Lanes):
        return value
    number = context.cast(builder, value, kind, lanes.dtype)
    first = builder.insert_element(_vector(lanes.dtype)(None), number, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, LANES)(None))


@_intrinsic
def load(_: Any, array: Any, at: Any, like: Any) -> Any:
    """The items from flat index `at`, widened to the dtype of the array `like`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1], LANES)
        pointer = builder.bitcast(address, _vector(array.dtype).as_pointer())
        return builder.sext(builder.load(pointer, align=1), _vector(like.dtype))

    return Lanes(like.dtype)(array, types.int64, like), emit


@_intrinsic
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = _address(context, builder, array, args[0], args[1], LANES)
        builder.store(args[2], builder.bitcast(address, args[2].type.as_pointer()), align=1)

    return types.void(array, types.int64, Lanes(array.dtype)), emit


@_intrinsic
def where_equal(_: Any, lanes: Any, value: Any, then: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(signature.args, args, strict=True)
        left, right, yes, no = (_spread(context, builder, *pair, lanes) for pair in pairs)
        return builder.select(builder.icmp_signed("==", left, right), yes, no)

    return lanes(lanes, value, then, otherwise), emit


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """An operation on a vector and either a vector or a number."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
            return operation(builder, args[0], _spread(context, builder, right, args[1], left))

        return left(left, right), emit

    return _intrinsic(typer)


def _define(symbol: Callable[..., Any], operation: Callable[[Any, Any, Any], Any]) -> None:
    function = _lanewise(operation)
    # Inlined by Numba, which spares it compiling a function for each operator and operand type.
    overload(symbol, inline="always")(
        lambda a, b: (lambda a, b: function(a, b)) if isinstance(a, Lanes) else None
    )


def _distance(builder: Any, a: Any, b: Any) -> Any:
    difference = builder.sub(a, b)
    negative = builder.icmp_signed("<", difference, difference.type(None))
    return builder.select(negative, builder.neg(difference), difference)


_define(operator.add, ir.IRBuilder.add)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.lshift, ir.IRBuilder.shl)
lesser = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed("<", a, b), a, b))
greater = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
distance = _lanewise(_distance)
# -1 where the first is greater, and 0 elsewhere.
exceeds = _lanewise(lambda builder, a, b: builder.sext(builder.icmp_signed(">", a, b), a.type))


@_intrinsic
def count_set(_: Any, lanes: Any) -> Any:
    """How many lanes are not 0."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        bits = builder.icmp_signed("!=", args[0], args[0].type(None))
        return builder.ctpop(builder.zext(builder.bitcast(bits, ir.IntType(LANES)), ir.IntType(64)))

    return types.int64(lanes), emit


@_intrinsic
def copy(_: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    """Copy `count` items between flat indices. The two spans may overlap."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        cgutils.raw_memmove(
            builder,
            _address(context, builder, target, args[0], args[1], args[4]),
            _address(context, builder, source, args[2], args[3], args[4]),
            args[4],
            target.dtype.bitwidth // 8,
        )

    if target.dtype != source.dtype:
        return None
    return types.void(target, types.int64, source, types.int64, types.int64), emit


@_intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start fetching an item into the cache. It is harmless for `at` to be out of bounds."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = _address(context, builder, array, args[0], args[1], None)
        address = builder.bitcast(address, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _WORD, _WORD, _WORD])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _WORD(0), _WORD(3), _WORD(1)])

    return types.void(array, types.int64), emit


@_intrinsic
def flat(_: Any, array: Any) -> Any:
    """A one-dimensional view. Numba's own `ravel` takes a third of a second to compile."""
    result = array.copy(ndim=1)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        old = context.make_array(array)(context, builder, args[0])
        new = context.make_array(result)(context, builder)
        size = old.itemsize
        context.populate_array(
            new, data=old.data, shape=[old.nitems], strides=[size], itemsize=size, meminfo=None
        )
        return new._getvalue()

    return result(array), emit
