"""The decorator and the types that every kernel shares."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function) -> Function:
    """Compile without Numba's runtime, so that the machine code stands alone."""
    compiler = numba.njit(
        error_model="numpy",
        _nrt=False,
        forceinline=True,
        no_cfunc_wrapper=True,
        no_cpython_wrapper=not numba.config.BOUNDSCHECK,  # Only then does Python call it.
    )
    return cast(Function, compiler(function))


# Index with this in a hot loop: negative-index wraparound would stop the loop from vectorising.
at: Callable[[Any], int] = numba.uint64
