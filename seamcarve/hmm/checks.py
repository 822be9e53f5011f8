"""Turn what a caller passes into arrays that kernels can trust, or say what is wrong with it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seamcarve.base.errors import ModelError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    """`values` as an array of real numbers that is not empty."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ModelError(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "biuf":
        raise ModelError(f"{name} must hold real numbers, not {array.dtype.name}")
    if not array.size:
        raise ModelError(f"{name} must not be empty")
    return array


def converted(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """`array` as a kernel needs it, copied only if it is not so already."""
    return array.astype(dtype, order="C", copy=not array.flags.aligned)


def floats(name: str, values: ArrayLike) -> Floats:
    return converted(numbers(name, values), np.float64)


def require(name: str, array: NDArray[Any], valid: NDArray[np.bool_], rule: str) -> None:
    """Name the first entry of `array` that is not `valid`, and the rule that it breaks."""
    if np.count_nonzero(valid) < valid.size:
        index = np.unravel_index(valid.argmin(), valid.shape)
        place = f"[{', '.join(map(str, index))}]" if index else ""
        raise ModelError(f"{name}{place} is {array[index]}, but {rule}")


def require_shape(name: str, array: NDArray[Any], *shape: int | str) -> None:
    """Insist on a shape, in which a word stands for any length."""
    fits = array.ndim == len(shape)
    for wanted, side in zip(shape, array.shape, strict=False):
        fits &= wanted == side or isinstance(wanted, str)
    if not fits:
        text = str(shape).replace("'", "")
        raise ModelError(f"{name} must have shape {text}, not {array.shape}")


def require_count(name: str, value: int) -> None:
    if not isinstance(value, int | np.integer) or value < 1:
        raise ModelError(f"{name} must be a whole number, 1 or more, not {value!r}")


def distributions(name: str, values: ArrayLike, *shape: int | str) -> Floats:
    """A read-only copy of `values`, whose last axis must hold probabilities that sum to 1."""
    array = floats(name, values).copy()
    require_shape(name, array, *shape)
    require(name, array, array >= 0, "a probability lies between 0 and 1")
    sums = array.sum(axis=-1, keepdims=True)
    errors = abs(sums - 1)
    worst = errors.argmax()
    if errors.flat[worst] > 1e-6:
        place = f"row {worst} of {name}" if array.ndim > 1 else name
        raise ModelError(f"{place} sums to {sums.flat[worst]:.9g}, but must sum to 1")
    if errors.flat[worst] > 1e-14:
        array /= sums  # What float32 or typed decimals leave over would add up along a sequence.
    return frozen(array)


def frozen(array: Floats) -> Floats:
    array.setflags(write=False)
    return array
