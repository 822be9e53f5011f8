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
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from seamcarve.kernels.layout import LANES

_WORD = ir.IntType(32)
_Operation = Callable[[Any, Any, Any], Any]


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


register_model(Lanes)(
    lambda manager, lanes: models.PrimitiveModel(manager, lanes, _vector(lanes.dtype))
)


def typed(typer: Callable[..., Any]) -> Callable[..., Any]:
    function: Callable[..., Any] = intrinsic(typer)
    return function


def _vector(dtype: Any) -> Any:
    return ir.VectorType(ir.IntType(dtype.bitwidth), LANES)


def address_of(context: Any, builder: Any, kind: Any, array: Any, at: Any, count: Any) -> Any:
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
    return _repeat(builder, context.cast(builder, value, kind, lanes.dtype), _vector(lanes.dtype))


def _repeat(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), number, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, vector.count)(None))


@typed
def load(_: Any, array: Any, at: Any, like: Any) -> Any:
    """The items from flat index `at`, widened to the dtype of the array `like`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        address = address_of(context, builder, array, args[0], args[1], LANES)
        pointer = builder.bitcast(address, _vector(array.dtype).as_pointer())
        return builder.sext(builder.load(pointer, align=1), _vector(like.dtype))

    return Lanes(like.dtype)(array, types.int64, like), emit


@typed
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = address_of(context, builder, array, args[0], args[1], LANES)
        builder.store(args[2], builder.bitcast(address, args[2].type.as_pointer()), align=1)

    return types.void(array, types.int64, Lanes(array.dtype)), emit


@typed
def where_equal(_: Any, lanes: Any, value: Any, then: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(signature.args, args, strict=True)
        left, right, yes, no = (_spread(context, builder, *pair, lanes) for pair in pairs)
        return builder.select(builder.icmp_signed("==", left, right), yes, no)

    return lanes(lanes, value, then, otherwise), emit


def _emitter(operation: _Operation) -> Callable[..., Any]:
    """For an operation on a vector and either a vector or a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = signature.args
        return operation(builder, args[0], _spread(context, builder, right, args[1], left))

    return emit


def _lanewise(signed: _Operation, unsigned: _Operation | None = None) -> Callable[..., Any]:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), _emitter(
            unsigned if unsigned and not left.dtype.signed else signed
        )

    return typed(typer)


def _define(symbol: Callable[..., Any], operation: _Operation) -> None:
    # An `overload` would have Numba compile a function for each use.
    type_callable(symbol)(lambda _: lambda a, b: a if isinstance(a, Lanes) else None)
    lower_builtin(symbol, Lanes, types.Any)(_emitter(operation))


def _signed_lesser(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed("<", a, b), a, b)


def _distance(builder: Any, a: Any, b: Any) -> Any:
    difference = builder.sub(a, b)
    negative = builder.icmp_signed("<", difference, difference.type(None))
    return builder.select(negative, builder.neg(difference), difference)


def _saturating_sum(builder: Any, a: Any, b: Any) -> Any:
    total = builder.add(a, b)
    return builder.select(builder.icmp_unsigned("<", total, a), a.type([-1] * LANES), total)


_define(operator.add, ir.IRBuilder.add)
_define(operator.xor, ir.IRBuilder.xor)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.lshift, ir.IRBuilder.shl)
plus = _lanewise(ir.IRBuilder.add, _saturating_sum)  # Unsigned lanes stop at their highest value.
lesser = _lanewise(
    _signed_lesser,
    lambda builder, a, b: builder.select(builder.icmp_unsigned("<", a, b), a, b),
)
greater = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
distance = _lanewise(_distance)
# -1 where the first is greater, and 0 elsewhere.
exceeds = _lanewise(lambda builder, a, b: builder.sext(builder.icmp_signed(">", a, b), a.type))


@typed
def cast(_: Any, lanes: Any, like: Any) -> Any:
    """The same numbers, none negative, in the dtype of the array `like`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        resize = builder.zext if like.dtype.bitwidth > lanes.dtype.bitwidth else builder.trunc
        return resize(args[0], _vector(like.dtype))

    return Lanes(like.dtype)(lanes, like), emit


@typed
def least(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = args[0].type
        name = f"llvm.vector.reduce.smin.v{LANES}i{lanes.dtype.bitwidth}"
        kind = ir.FunctionType(vector.element, [vector])
        found = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)
        return builder.sext(found, ir.IntType(64))

    return types.int64(lanes), emit


@typed
def between(_: Any, start: Any, end: Any, inside: Any, outside: Any) -> Any:
    """Lanes `start` up to `end` of `inside`, and the others of `outside`."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        # In 16-bit pieces, or LLVM would make masked stores of this, which are slow on AMD.
        each = inside.dtype.bitwidth // 16
        pieces = ir.VectorType(ir.IntType(16), LANES * each)
        numbers = pieces([piece // each for piece in range(pieces.count)])
        end = _signed_lesser(builder, args[1], args[1].type(LANES))
        bounds = (builder.trunc(bound, pieces.element) for bound in (args[0], end))
        first, last = (_repeat(builder, bound, pieces) for bound in bounds)
        tests = builder.icmp_signed(">=", numbers, first), builder.icmp_signed("<", numbers, last)
        choices = (builder.bitcast(lanes, pieces) for lanes in args[2:])
        return builder.bitcast(builder.select(builder.and_(*tests), *choices), args[2].type)

    return inside(types.int64, types.int64, inside, inside), emit


def _on_bits(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """An operation on the number that has a bit set for each lane that is not 0."""

    def typer(_: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
            bits = builder.bitcast(
                builder.icmp_signed("!=", args[0], args[0].type(None)), ir.IntType(LANES)
            )
            return builder.zext(operation(builder, bits), ir.IntType(64))

        return types.int64(lanes), emit

    return typed(typer)


count_set = _on_bits(ir.IRBuilder.ctpop)
# How many lanes are 0 before the first that is not, and after the last.
unset_before = _on_bits(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
unset_after = _on_bits(lambda builder, bits: builder.ctlz(bits, cgutils.false_bit))


@typed
def copy(_: Any, target: Any, to: Any, source: Any, start: Any, count: Any) -> Any:
    """Copy `count` items between flat indices. The two spans may overlap."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        cgutils.raw_memmove(
            builder,
            address_of(context, builder, target, args[0], args[1], args[4]),
            address_of(context, builder, source, args[2], args[3], args[4]),
            args[4],
            target.dtype.bitwidth // 8,
        )

    if target.dtype != source.dtype:
        return None
    return types.void(target, types.int64, source, types.int64, types.int64), emit


@typed
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start fetching an item into the cache. It is harmless for `at` to be out of bounds."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = address_of(context, builder, array, args[0], args[1], None)
        address = builder.bitcast(address, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _WORD, _WORD, _WORD])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _WORD(0), _WORD(3), _WORD(1)])

    return types.void(array, types.int64), emit


@typed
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
