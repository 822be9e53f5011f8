"""The Python side of a kernel: check the arguments, find the code for their types, call it."""

import ctypes
import importlib
import os
import struct
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from seamcarve.native import cache, link

# For each argument: (dtype, dimensions) of an array, "int", "float", or a value built in.
Signature = tuple[tuple[str, int] | str | int | None, ...]

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)
_listeners: list[Callable[[], None]] = []
_loading = threading.RLock()
if hasattr(os, "register_at_fork"):
    # A child forked in the middle of a compile would inherit the compiler's locks, held for good.
    os.register_at_fork(
        before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
    )


class Constant(int):
    """An integer argument that is built into the machine code, as bools and None always are."""


def on_compile(listener: Callable[[], None]) -> None:
    """Call `listener` once, before the next compile in this process."""
    _listeners.append(listener)


class Kernel:
    """A function of `seamcarve.kernels`, compiled for the types it is called with.

    The call releases the GIL. Dtypes and contiguity are taken care of here; that the shapes fit
    each other is for the caller to ensure. With NUMBA_BOUNDSCHECK=1, Numba runs the same source
    with every index checked.
    """

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = f"seamcarve.kernels.{module}", name
        self._entries: dict[Signature, Callable[[bytes], int]] = {}
        self._checked = os.environ.get("NUMBA_BOUNDSCHECK") == "1"

    def __call__(self, *arguments: Any) -> int:
        signature, words = _describe(arguments)
        if self._checked:
            plain = (int(value) if type(value) is Constant else value for value in arguments)
            return self._source()(*plain) or 0
        entry = self._entries.get(signature) or self._load(signature)
        return entry(words)

    def _source(self) -> Any:
        return getattr(importlib.import_module(self._module), self._name)

    def _load(self, signature: Signature) -> Callable[[bytes], int]:
        with _loading:
            if signature not in self._entries:
                key = f"{self._module}.{self._name}{signature}"
                code = cache.fetch(self._module, key, lambda: self._compile(signature))
                self._entries[signature] = _ENTRY(link.load(code))
            return self._entries[signature]

    def _compile(self, signature: Signature) -> bytes:
        while _listeners:
            _listeners.pop()()
        from seamcarve.native.compiler import compile_kernel

        return compile_kernel(self._source(), signature)


def _describe(arguments: tuple[Any, ...]) -> tuple[Signature, bytes]:
    """The arguments' types, and their values as 8-byte words: an array is its address and shape."""
    signature: list[Any] = []
    words: list[Any] = []
    layout = ""
    for value in arguments:
        if isinstance(value, np.ndarray):
            flags, dtype = value.flags, value.dtype
            if not (flags.c_contiguous and flags.aligned and dtype.isnative):
                raise TypeError("a kernel's arrays must be C-contiguous, aligned and native")
            signature.append((dtype.char, value.ndim))
            words += value.ctypes.data, *value.shape
            layout += "Q" * (1 + value.ndim)
        elif value is None or type(value) in (bool, Constant):
            signature.append(None if value is None else int(value))
        else:
            real = isinstance(value, float | np.floating)
            signature.append("float" if real else "int")
            words.append(value)
            layout += "d" if real else "q"
    return tuple(signature), struct.pack(layout, *words)
