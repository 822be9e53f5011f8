"""The decorator and the types that every kernel shares."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from seamcarve.kernels.pipeline import TranslateOnly

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
# Python calls a kernel directly only to check its bounds.
_NOT_CALLED = {"no_cpython_wrapper": True, "pipeline_class": TranslateOnly}


def jit(function: Function) -> Function:
    """Compile without Numba's runtime, so that the machine code stands alone."""
    compiler = numba.njit(
        error_model="numpy",
        _nrt=False,
        forceinline=True,
        no_cfunc_wrapper=True,
        **({} if numba.config.BOUNDSCHECK else _NOT_CALLED),
    )
    return cast(Function, compiler(function))


# Index with this in a hot loop: negative-index wraparound would stop the loop from vectorising.
at: Callable[[Any], int] = numba.uint64
# Numba compiles a function again for each literal, and each narrower integer, that it is passed.
as_int: Callable[[Any], int] = numba.int64
