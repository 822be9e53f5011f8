"""Turn an object file into code that can be called."""

import contextlib
import ctypes
import mmap
import os
import struct
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from seamcarve.native import target

ENTRY = "seamcarve_entry"
MATHS = ("exp", "floor", "log", "log1p", "pow", "sqrt")

_SYMBOL_TABLE, _RELOCATIONS, _ZEROS, _ALLOCATED = 2, 4, 8, 2
_ABSOLUTE, _RELATIVE, _CALL = 1, 2, 4  # R_X86_64_64, R_X86_64_PC32, R_X86_64_PLT32
_THROUGH_TABLE = (9, 41, 42)  # The R_X86_64_GOTPCREL family: a reference to a symbol's address.
_JUMP = b"\xff\x25\x02\0\0\0\0\0"  # jmp to the address in the next eight bytes
_SLOT = len(_JUMP) + 8

_loaded: list[Any] = []  # Code lives as long as the process.


class _Section(NamedTuple):
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int


def load(code: bytes) -> int:
    """The address of the object file's entry point."""
    if target.SELF_LINKED:
        # A newer LLVM may write what we cannot link. Its own loader is only slower to start.
        with contextlib.suppress(NotImplementedError):
            return _load_elf(code)
    return _load_with_llvm(code)


def _load_with_llvm(code: bytes) -> int:
    import llvmlite.binding as llvm

    if sys.platform == "win32":
        # Or they would come from whichever C library was loaded first.
        for name in MATHS:
            function = getattr(ctypes.cdll.ucrtbase, name)
            llvm.add_symbol(name, ctypes.cast(function, ctypes.c_void_p).value)
    machine = target.machine(target.current())
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _loaded.append(engine)
    return int(engine.get_function_address(ENTRY))


def _load_elf(code: bytes) -> int:
    """Link an x86-64 ELF object where it lies, with a jump slot after it for each symbol."""
    (table,), (count,) = struct.unpack_from("<Q", code, 0x28), struct.unpack_from("<H", code, 0x3C)
    sections = [
        _Section(*struct.unpack_from("<IIQQQQII", code, table + 64 * i)) for i in range(count)
    ]
    if any(each.kind == _ZEROS and each.flags & _ALLOCATED and each.size for each in sections):
        raise NotImplementedError("global variables")

    def entries(section: _Section, layout: str) -> list[tuple[Any, ...]]:
        return list(
            struct.iter_unpack(layout, code[section.offset : section.offset + section.size])
        )

    symbol_table = next(each for each in sections if each.kind == _SYMBOL_TABLE)
    symbols = entries(symbol_table, "<IBBHQQ")
    starts = [sections[symbol_table.link].offset + symbol[0] for symbol in symbols]
    names = [code[start : code.index(0, start)].decode() for start in starts]

    def address_of(symbol: int, base: int) -> int:
        name, (section, value) = names[symbol], symbols[symbol][3:5]
        if 0 < section < count:
            return int(base + sections[section].offset + value)
        return _library_address(name) if name and not section else 0

    def linked(base: int) -> bytearray:
        # The file's offsets already have each section's alignment, and a mapping starts on a page.
        addresses = [address_of(symbol, base) for symbol in range(len(symbols))]
        image = bytearray(code) + b"".join(_JUMP + struct.pack("<Q", each) for each in addresses)
        for section in sections:
            if section.kind != _RELOCATIONS or not sections[section.info].flags & _ALLOCATED:
                continue
            for offset, kind, symbol, addend in entries(section, "<QIIq"):
                place, slot = sections[section.info].offset + offset, len(code) + _SLOT * symbol
                if kind == _ABSOLUTE:
                    struct.pack_into("<Q", image, place, addresses[symbol] + addend)
                elif kind == _RELATIVE:
                    struct.pack_into("<i", image, place, addresses[symbol] - base + addend - place)
                elif kind == _CALL:
                    struct.pack_into("<i", image, place, slot + addend - place)
                elif kind in _THROUGH_TABLE:
                    struct.pack_into("<i", image, place, slot + len(_JUMP) + addend - place)
                else:
                    raise NotImplementedError(f"relocation {kind}")
        return image

    return address_of(names.index(ENTRY), _map(len(code) + _SLOT * len(symbols), linked))


def _map(size: int, linked: Callable[[int], bytearray]) -> int:
    """The address of code `linked` for it, in memory that is never writable and executable."""
    runnable = mmap.PROT_READ | mmap.PROT_EXEC
    memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    base = np.frombuffer(memory, np.uint8).ctypes.data
    memory.write(linked(base))
    if ctypes.pythonapi.mprotect(ctypes.c_void_p(base), ctypes.c_size_t(size), runnable):
        # systemd's MemoryDenyWriteExecute lets only a file be mapped to run.
        with open(os.memfd_create("seamcarve"), "wb") as file:
            file.truncate(size)
            memory = mmap.mmap(file.fileno(), size, prot=runnable)
            base = np.frombuffer(memory, np.uint8).ctypes.data
            file.write(linked(base))
    _loaded.append(memory)
    return base


def _library_address(name: str) -> int:
    """Where this process has a function of the C library."""
    return ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value or 0
