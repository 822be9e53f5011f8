"""One layer of a convolutional network. It is in fixed point, so that processors agree."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from seamcarve.kernels.jit import Array, jit
from seamcarve.kernels.layout import LANES, WEIGHT_BITS

_RUN = 6  # Cells that are summed at once: as many as leave a few of AVX2's registers free.
_WORD = ir.IntType(32)
_SUMS, _CELL = ir.VectorType(_WORD, LANES), ir.VectorType(ir.IntType(16), LANES)
_PAIRS = ir.VectorType(ir.IntType(16), 2 * LANES)


@jit
def convolve(
    source: Array,
    weights: Array,
    bias: Array,
    side: int,
    stride: int,
    start: Array,
    shift: int,
    floor: int,
    out: Array,
) -> None:
    """Set `out` to the convolution plus the map `start`, but to no less than `floor`.

    Maps are rows x columns x channels of int16, inside a ring of zeros. `start` is enlarged by
    `shift` powers of two. For each LANES outputs, `weights` has the rows, columns and channels of
    a window of `side`, two to an int32.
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
                    (weights, group * taps * LANES, side, side * depth // 2, width * depth),
                    (bias, group * LANES),
                    (start, _row(start, y >> shift) + group * LANES, start.shape[2]),
                    (out, _row(out, y) + group * LANES, out.shape[2]),
                    floor,
                )


@jit
def _row(cells: Array, y: int) -> int:
    return int(((y + 1) * cells.shape[1] + 1) * cells.shape[2])


def _type_sum_run(
    _: Any, run: Any, source: Any, window: Any, bias: Any, start: Any, out: Any, floor: Any
) -> Any:
    """Numba would keep the sums in memory, not in registers.

    A row of a map is its array, the flat index of its first cell, and the step to the next. `run`
    is the first cell, the row's last (which stands in for any beyond it), and `start`'s shift.
    `window` is the weights, their first index, its rows, their pairs, and the source's pitch.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def opened(place: int) -> list[Any]:
            array, first, *rest = cgutils.unpack_tuple(builder, args[place])
            data = context.make_array(signature.args[place][0])(context, builder, array).data
            return [builder.gep(data, [first]), *rest]

        def ahead(pointer: Any, count: Any, step: Any) -> Any:
            return builder.gep(pointer, [builder.mul(count, step)])

        def load(pointer: Any, kind: Any) -> Any:
            return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=2)

        def picked(vector: Any, places: list[int]) -> Any:
            return builder.shuffle_vector(vector, vector, _SUMS(places))

        def spread(number: Any) -> Any:
            return picked(builder.insert_element(_SUMS(None), number, _WORD(0)), [0] * LANES)

        def dot(*pairs: Any) -> Any:
            """LLVM knows this as one instruction, where the processor has it."""
            wide = ir.VectorType(_WORD, 2 * LANES)
            both = builder.mul(*(builder.sext(builder.bitcast(p, _PAIRS), wide) for p in pairs))
            return builder.add(*(picked(both, [*range(n, 2 * LANES, 2)]) for n in (0, 1)))

        first, last, shift = cgutils.unpack_tuple(builder, args[0])
        (inputs, step), window, (biases,), starts, outs = map(opened, range(1, 6))
        weights, side, length, pitch = window
        cells = [builder.add(first, first.type(n)) for n in range(_RUN)]
        cells = [builder.select(builder.icmp_signed("<", x, last), x, last) for x in cells]
        sums = [cgutils.alloca_once_value(builder, load(biases, _SUMS)) for _ in cells]
        with cgutils.for_range(builder, side) as row, cgutils.for_range(builder, length) as tap:
            number = builder.add(builder.mul(row.index, length), tap.index)
            weight = load(ahead(weights, number, first.type(LANES)), _SUMS)
            corner = ahead(ahead(inputs, row.index, pitch), tap.index, first.type(2))
            for x, total in zip(cells, sums, strict=True):
                product = dot(spread(load(ahead(corner, x, step), _WORD)), weight)
                builder.store(builder.add(builder.load(total), product), total)
        limits = (">", spread(builder.trunc(args[6], _WORD))), ("<", _SUMS(2**15 - 1))
        for x, total in zip(cells, map(builder.load, sums), strict=True):
            added = load(ahead(starts[0], builder.ashr(x, shift), starts[1]), _CELL)
            cell = builder.add(builder.ashr(total, _SUMS(WEIGHT_BITS)), builder.sext(added, _SUMS))
            for way, limit in limits:
                cell = builder.select(builder.icmp_signed(way, cell, limit), cell, limit)
            target = builder.bitcast(ahead(outs[0], x, outs[1]), _CELL.as_pointer())
            builder.store(builder.trunc(cell, _CELL), target, align=2)

    return types.void(run, source, window, bias, start, out, floor), emit


_sum_run = intrinsic(_type_sum_run)
