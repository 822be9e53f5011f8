"""Separable resampling, with a filter of its own for each row and each column of the result."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from seamcarve.kernels.jit import Array, at, jit


def _type_mix(
    _: Any, out: Any, to: Any, line: Any, start: Any, pitch: Any, weights: Any, count: Any
) -> Any:
    """Write a weighted sum of `count` pixels, four channels at once. Both rows need that slack."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        quad = ir.VectorType(context.get_data_type(line.dtype), 4)
        target, source, factors = (
            context.make_array(signature.args[n])(context, builder, args[n]) for n in (0, 2, 5)
        )

        def address(array: Any, index: Any, span: int) -> Any:
            if context.enable_boundscheck:
                for each in (index, builder.add(index, index.type(span - 1))):
                    cgutils.do_boundscheck(context, builder, each, array.nitems)
            pointer = builder.gep(array.data, [index])
            return pointer if span == 1 else builder.bitcast(pointer, quad.as_pointer())

        total = cgutils.alloca_once(builder, quad)
        builder.store(quad(None), total)
        with cgutils.for_range(builder, args[6]) as loop:
            place = builder.add(args[3], builder.mul(loop.index, args[4]))
            pixel = builder.load(address(source, place, 4), align=1)
            weight = builder.load(address(factors, loop.index, 1))
            weight = builder.insert_element(quad(None), weight, ir.IntType(32)(0))
            weight = builder.shuffle_vector(weight, weight, ir.VectorType(ir.IntType(32), 4)(None))
            builder.store(builder.fadd(builder.load(total), builder.fmul(pixel, weight)), total)
        builder.store(builder.load(total), address(target, args[1], 4), align=1)

    whole = types.int64
    return types.void(out, whole, line, whole, whole, weights, whole), emit


_mix: Any = intrinsic(_type_mix)


@jit
def blend_rows(pixels: Array, taps: Array, weights: Array, alpha: int, line: Array) -> None:
    """Sum some rows into `line`. `alpha` is 0, or the number of channels, to premultiply."""
    first, count, length = taps[0], taps[1], pixels.shape[1]
    for i in range(length):
        line[at(i)] = 0
    if alpha:
        for tap in range(count):
            row = pixels[at(first + tap)]
            for x in range(length // alpha):
                cover = weights[at(tap)] * row[at(x * alpha + alpha - 1)]
                for channel in range(alpha - 1):
                    line[at(x * alpha + channel)] += cover * row[at(x * alpha + channel)]
                line[at(x * alpha + alpha - 1)] += cover
        return
    for group in range(count // 3):
        tap = 3 * group
        a, b, c = pixels[at(first + tap)], pixels[at(first + tap + 1)], pixels[at(first + tap + 2)]
        u, v, w = weights[at(tap)], weights[at(tap + 1)], weights[at(tap + 2)]
        for i in range(length):
            line[at(i)] += u * a[at(i)] + v * b[at(i)] + w * c[at(i)]
    for tap in range(count // 3 * 3, count):
        a, u = pixels[at(first + tap)], weights[at(tap)]
        for i in range(length):
            line[at(i)] += u * a[at(i)]


@jit
def resample(
    pixels: Array,
    channels: int,
    alpha: int,
    row_taps: Array,
    row_weights: Array,
    column_taps: Array,
    column_weights: Array,
    bounds: Array,
    lines: Array,
    out: Array,
) -> None:
    """Fill `out`, whose rows are flat like those of `pixels`.

    A filter's taps are its first pixel, their number, and where their weights start. `bounds` is
    what to add for rounding, then the least and the most that each value of a row may be.
    """
    blended, mixed = lines[0], lines[1]
    half, least, most = bounds[0], bounds[1], bounds[2]
    for y in range(len(out)):
        taps = row_taps[at(y)]
        blend_rows(pixels, taps, row_weights[at(taps[2]) :], alpha, blended)
        for x in range(len(column_taps)):
            start, count = column_taps[at(x), 0] * channels, column_taps[at(x), 1]
            weights = column_weights[at(column_taps[at(x), 2]) :]
            _mix(mixed, x * channels, blended, start, channels, weights, count)
        if alpha:
            for x in range(len(column_taps)):
                cover = mixed[at(x * alpha + alpha - 1)]
                for channel in range(alpha - 1):
                    colour = mixed[at(x * alpha + channel)]
                    mixed[at(x * alpha + channel)] = colour / cover if cover > 0 else 0
        row = out[at(y)]
        for i in range(len(row)):
            value = mixed[at(i)]
            value = value if value > least[at(i)] else least[at(i)]
            row[at(i)] = (value if value < most[at(i)] else most[at(i)]) + half[at(i)]
