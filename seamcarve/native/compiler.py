"""Have Numba compile a kernel into an object file that needs nothing but the C library."""

import functools
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from seamcarve.base.errors import SeamcarveError
from seamcarve.kernels.pipeline import TranslateOnly
from seamcarve.native import link, target

_C_LIBRARY = {"memcpy", "memmove", "memset", "memset_pattern16", *link.MATHS}


def compile_kernel(
    kernel: Callable[..., int | None], signature: tuple[Any, ...], processor: target.Processor
) -> bytes:
    """Machine code for `int64 entry(int64 *words)`, which unpacks the words and calls `kernel`."""
    module = llvm.parse_bitcode(_translate(kernel, signature))
    machine = target.machine(processor)
    # The first pass only inlines and simplifies. A loop gets one chance at being vectorised, and
    # takes it best with every constant in place.
    for final in (False, True):
        tuning = llvm.create_pipeline_tuning_options(speed_level=3 if final else 2)
        tuning.loop_vectorization = tuning.loop_interleaving = tuning.loop_unrolling = final
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
    _check_resolved(module, kernel)
    return bytes(machine.emit_object(module))


@functools.cache
def _translate(kernel: Callable[..., int | None], signature: tuple[Any, ...]) -> bytes:
    """LLVM's bitcode for the entry. It serves every processor."""
    if numba.config.DISABLE_JIT or numba.config.OPT == 0:
        raise SeamcarveError(
            "the kernels cannot be compiled. Unset NUMBA_DISABLE_JIT and NUMBA_OPT."
        )
    unpack = _unpacker(signature)

    def entry(words: Any) -> Any:
        return _as_integer(kernel(*unpack(words)))

    prototype = types.int64(types.CPointer(types.int64))
    function = numba.cfunc(
        prototype, error_model="numpy", _nrt=False, pipeline_class=TranslateOnly
    )(entry)
    module = llvm.parse_assembly(function.inspect_llvm())
    # With the rest internal, the optimiser proves that nothing raises, and drops every reference
    # to Python and to Numba's runtime.
    for value in [*module.functions, *module.global_variables]:
        if value.name == function.native_name:
            value.name = link.ENTRY
        elif not value.is_declaration:
            value.linkage = "internal"
    return bytes(module.as_bitcode())


def _check_resolved(module: Any, kernel: Callable[..., Any]) -> None:
    """A symbol that a later process lacks would crash it."""
    values = [*module.functions, *module.global_variables]
    needed = {value.name for value in values if value.is_declaration} - _C_LIBRARY
    if missing := sorted(name for name in needed if not name.startswith("llvm.")):
        raise TypeError(f"kernel {kernel.__name__} may raise or allocate: it needs {missing}")


def _numba_type(kind: Any) -> Any:
    if isinstance(kind, tuple):
        return types.Array(numba.from_dtype(np.dtype(kind[0])), kind[1], "C")
    if isinstance(kind, int):
        return types.literal(kind)
    return {None: types.none, "float": types.float64}.get(kind, types.int64)


def _unpacker(signature: tuple[Any, ...]) -> Any:
    """An intrinsic that reads the words of `kernel._describe` back into a tuple of arguments."""
    arguments = types.Tuple([_numba_type(kind) for kind in signature])

    def emit(context: Any, builder: Any, _: Any, pointer: Any) -> Any:
        def constant(value: int) -> Any:
            return context.get_constant(types.int64, value)

        positions = iter(range(1 << 16))

        def word() -> Any:
            return builder.load(builder.gep(pointer[0], [constant(next(positions))]), align=1)

        def argument(kind: Any, numba_type: Any) -> Any:
            if kind is None:
                return context.get_dummy_value()
            if isinstance(kind, int):
                return constant(kind)
            if isinstance(kind, str):
                return builder.bitcast(word(), context.get_value_type(numba_type))
            array = context.make_array(numba_type)(context, builder)
            data = builder.inttoptr(word(), array.data.type)
            shape = [word() for _ in range(numba_type.ndim)]
            strides = [constant(np.dtype(kind[0]).itemsize)]
            for side in reversed(shape[1:]):
                strides.insert(0, builder.mul(strides[0], side))
            context.populate_array(
                array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
            )
            return array._getvalue()

        return context.make_tuple(builder, arguments, list(map(argument, signature, arguments)))

    return intrinsic(lambda _, words: (arguments(words), emit))


def _type_as_integer(_: Any, result: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        if result == types.none:
            return context.get_constant(types.int64, 0)
        return context.cast(builder, values[0], result, types.int64)

    return types.int64(result), emit


_as_integer = intrinsic(_type_as_integer)
