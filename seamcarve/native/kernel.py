"""The Python side of a kernel: check the arguments, find the code for their types, call it."""

import ctypes
import importlib
import os
import struct
import sys
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from seamcarve.native import cache, link, target

# For each argument: (dtype, dimensions) of an array, "int", "float", or a value built in.
Signature = tuple[tuple[str, int] | str | int | None, ...]

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)
_listeners: list[Callable[[], None]] = []
_entries: dict["Variant", Callable[[bytes], int]] = {}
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


class Variant(NamedTuple):
    """A kernel for one set of types."""

    module: str
    name: str
    signature: Signature

    def code(self, processor: target.Processor) -> bytes:
        """The object file: from the cache, or else compiled and stored."""
        key = repr((*self, *processor, sys.platform, target.SELF_LINKED))
        with _loading:
            return cache.fetch(self.module, key, lambda: self._compile(processor))

    def _compile(self, processor: target.Processor) -> bytes:
        while _listeners:
            _listeners.pop()()
        from seamcarve.native.compiler import compile_kernel

        return compile_kernel(_source(self.module, self.name), self.signature, processor)


def loaded() -> list[Variant]:
    """Every variant that this process has called."""
    with _loading:
        return list(_entries)


class Kernel:
    """A function of `seamcarve.kernels`, compiled for the types it is called with.

    The call releases the GIL. Dtypes and contiguity are taken care of here; that the shapes fit
    each other is for the caller to ensure. With NUMBA_BOUNDSCHECK=1, Numba runs the same source
    with every index checked.
    """

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = f"seamcarve.kernels.{module}", name
        self._checked = os.environ.get("NUMBA_BOUNDSCHECK") == "1"

    def __call__(self, *arguments: Any) -> int:
        signature, words = _describe(arguments)
        if self._checked:
            plain = (int(value) if type(value) is Constant else value for value in arguments)
            return _source(self._module, self._name)(*plain) or 0
        variant = Variant(self._module, self._name, signature)
        return (_entries.get(variant) or _load(variant))(words)


def _load(variant: Variant) -> Callable[[bytes], int]:
    with _loading:
        if variant not in _entries:
            _entries[variant] = _ENTRY(link.load(variant.code(target.current())))
        return _entries[variant]


def _source(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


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
