"""One layer of a convolutional network. Each sum has a fixed order, so that processors agree."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.layout import LANES

_RUN = 6  # Cells that are summed at once: as many as leave a few of AVX2's registers free.
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


@jit
def convolve(
    source: Array,
    weights: Array,
    side: int,
    stride: int,
    start: Array,
    shift: int,
    floor: float,
    out: Array,
) -> None:
    """Set `out` to the convolution plus the map `start`, but to no less than `floor`.

    Maps are rows x columns x channels of float32, inside a ring of zeros. `start` is enlarged by
    `shift` powers of two. For each LANES outputs, `weights` has the rows, columns and channels of
    a window of `side`, and then the bias.
    """
    groups, taps, _ = weights.shape
    _, width, depth = source.shape
    last, corner = out.shape[1] - 3, (width + 1) * depth * (side == 1)
    for group in range(groups):
        for y in range(len(out) - 2):
            for run in range(last // _RUN + 1):
                _sum_run(
                    (run * _RUN, last, shift),
                    (source, corner + y * stride * width * depth, stride * depth),
                    (weights, group * taps * LANES, side, side * depth, width * depth),
                    (start, _row(start, y >> shift) + group * LANES, start.shape[2]),
                    (out, _row(out, y) + group * LANES, out.shape[2]),
                    floor,
                )


@jit
def _row(cells: Array, y: int) -> int:
    return int(((y + 1) * cells.shape[1] + 1) * cells.shape[2])


def _type_sum_run(
    _: Any, run: Any, source: Any, window: Any, start: Any, out: Any, floor: Any
) -> Any:
    """Numba would keep the sums in memory, not in registers.

    A row of a map is its array, the flat index of its first cell, and the step to the next. `run`
    is the first cell, the row's last (which stands in for any beyond it), and `start`'s shift.
    `window` is the weights, their first index, its rows, their length, and the source's pitch.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def opened(place: int) -> list[Any]:
            array, first, *rest = cgutils.unpack_tuple(builder, args[place])
            data = context.make_array(signature.args[place][0])(context, builder, array).data
            return [builder.gep(data, [first]), *rest]

        def ahead(pointer: Any, count: Any, step: Any) -> Any:
            return builder.gep(pointer, [builder.mul(count, step)])

        def load(pointer: Any) -> Any:
            return builder.load(builder.bitcast(pointer, _FLOATS.as_pointer()), align=4)

        def spread(number: Any) -> Any:
            one = builder.insert_element(_FLOATS(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))

        first, last, shift = cgutils.unpack_tuple(builder, args[0])
        (inputs, step), (weights, side, length, pitch), starts, outs = map(opened, range(1, 5))
        cells = [builder.add(first, first.type(n)) for n in range(_RUN)]
        cells = [builder.select(builder.icmp_signed("<", x, last), x, last) for x in cells]
        lanes = first.type(LANES)
        bias = load(ahead(weights, builder.mul(side, length), lanes))
        begun = (load(ahead(starts[0], builder.ashr(x, shift), starts[1])) for x in cells)
        sums = [cgutils.alloca_once_value(builder, builder.fadd(bias, each)) for each in begun]
        with cgutils.for_range(builder, side) as row, cgutils.for_range(builder, length) as tap:
            weight = load(
                ahead(weights, builder.add(builder.mul(row.index, length), tap.index), lanes)
            )
            corner = builder.gep(ahead(inputs, row.index, pitch), [tap.index])
            for x, total in zip(cells, sums, strict=True):
                product = builder.fmul(spread(builder.load(ahead(corner, x, step))), weight)
                builder.store(builder.fadd(builder.load(total), product), total)
        least = spread(builder.fptrunc(args[5], ir.FloatType()))
        for x, total in zip(cells, map(builder.load, sums), strict=True):
            raised = builder.select(builder.fcmp_ordered(">", total, least), total, least)
            target = builder.bitcast(ahead(outs[0], x, outs[1]), _FLOATS.as_pointer())
            builder.store(raised, target, align=4)

    return types.void(run, source, window, start, out, floor), emit


_sum_run = intrinsic(_type_sum_run)
