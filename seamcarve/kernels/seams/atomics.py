"""Operations on a number that another thread may be changing."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from seamcarve.kernels.lanes import address_of, typed


@typed
def read(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load_atomic(
            address_of(context, builder, array, args[0], args[1], 1), "acquire", 8
        )

    return types.int64(array, types.int64), emit


@typed
def raise_to(_: Any, array: Any, at: Any, value: Any) -> Any:
    """Make an item at least `value`, and return what it was."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        address = address_of(context, builder, array, args[0], args[1], 1)
        return builder.atomic_rmw("max", address, args[2], "acq_rel")

    return types.int64(array, types.int64, types.int64), emit


@typed
def pause(_: Any) -> Any:
    """Leave the core to its other hardware thread for a moment."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        if builder.module.triple.startswith("x86_64"):
            kind = ir.FunctionType(ir.VoidType(), [])
            builder.call(
                cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.sse2.pause"), []
            )

    return types.void(), emit
