"""The processor that kernels are compiled for: this one, or the one in NUMBA_CPU_NAME."""

import os
import sys
from typing import Any

# Here we link the code ourselves, which spares every process the 30 ms that llvmlite takes to load.
SELF_LINKED = sys.platform == "linux" and os.uname().machine == "x86_64"


def fingerprint() -> bytes:
    """Bytes that differ between processors that could not run each other's code."""
    if SELF_LINKED and "NUMBA_CPU_NAME" not in os.environ:
        with open("/proc/cpuinfo", "rb") as lines:
            return next(line for line in lines if line.startswith(b"flags"))
    return repr((sys.platform, SELF_LINKED, _processor())).encode()


def machine() -> Any:
    """LLVM's code generator for the processor."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    model = {"reloc": "pic", "codemodel": "small"} if SELF_LINKED else {"jit": True}
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=3, **model)


def _processor() -> tuple[str, str]:
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    import llvmlite.binding as llvm

    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
