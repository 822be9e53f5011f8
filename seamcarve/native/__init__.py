"""Call Numba kernels without importing Numba: compile once, store the machine code, load it."""

from seamcarve.native.kernel import Constant, Kernel, loaded, on_compile

__all__ = ["Constant", "Kernel", "loaded", "on_compile"]
