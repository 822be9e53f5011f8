"""The processor that kernels are compiled for: this one's level, or the one in NUMBA_CPU_NAME."""

import importlib
import itertools
import os
import sys
from typing import Any, NamedTuple

# What NumPy calls each level of x86-64, from its version 2.4. Before, it knew only parts of them.
_LEVELS = {"x86-64": "SSE2", "x86-64-v2": "X86_V2", "x86-64-v3": "X86_V3", "x86-64-v4": "X86_V4"}

# Here we link the code ourselves, which spares every process the 30 ms that llvmlite takes to load.
SELF_LINKED = (
    sys.platform == "linux"
    and os.uname().machine == "x86_64"
    and os.environ.get("SEAMCARVE_LOADER") != "llvmlite"
)


class Processor(NamedTuple):
    name: str
    features: str = ""


def current() -> Processor:
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return Processor(name, os.environ.get("NUMBA_CPU_FEATURES", ""))
    if level := _level():
        return Processor(level)
    import llvmlite.binding as llvm

    return Processor(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())


def family() -> list[Processor]:
    """Every processor that this installation could find itself on, as far as they can be listed."""
    levels = map(Processor, _LEVELS) if _level() else ()
    return list(dict.fromkeys([current(), *levels]))


def machine(processor: Processor) -> Any:
    """LLVM's code generator for the processor."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    model = {"reloc": "pic", "codemodel": "small"} if SELF_LINKED else {"jit": True}
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # LLVM tunes this level for the first Xeons that had it, which wide vectors slowed down.
    features = "-prefer-256-bit" if processor.name == "x86-64-v4" else processor.features
    return target.create_target_machine(cpu=processor.name, features=features, opt=3, **model)


def _level() -> str | None:
    # NumPy has asked the processor itself. Under an emulator, /proc/cpuinfo describes the host.
    present = importlib.import_module("numpy._core._multiarray_umath").__cpu_features__
    if "X86_V2" not in present:
        return None
    reached = list(itertools.takewhile(lambda level: present[_LEVELS[level]], _LEVELS))
    return reached[-1] if reached else None
