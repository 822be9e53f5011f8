"""Have Numba stop at LLVM's intermediate code.

Left alone, it optimises each function with all that it calls, and makes machine code of that,
which nothing runs. `native.compiler` does both once, for the processor that it was asked for.
"""

from typing import Any

from numba.core import codegen, compiler


class _Codegen(codegen.AOTCPUCodegen):  # type: ignore[misc]
    def set_env(self, *_: Any) -> None:
        """No kernel uses a Python object."""


class _Library(codegen.AOTCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def get_pointer_to_function(self, _: str) -> int:
        self._ensure_finalized()
        return 0


_CODEGEN = _Codegen("seamcarve")


class TranslateOnly(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Library(_CODEGEN, "kernel"), *rest)
