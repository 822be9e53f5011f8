"""Turn an object file into code that can be called."""

import ctypes
import mmap
import struct
import sys
from typing import Any, NamedTuple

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
    return _load_elf(code) if target.SELF_LINKED else _load_with_llvm(code)


def _load_with_llvm(code: bytes) -> int:
    import llvmlite.binding as llvm

    if sys.platform == "win32":
        # Or they would come from whichever C library was loaded first.
        for name in MATHS:
            function = getattr(ctypes.cdll.ucrtbase, name)
            llvm.add_symbol(name, ctypes.cast(function, ctypes.c_void_p).value)
    machine = target.machine()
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
        raise ValueError("a kernel cannot have global variables")

    def entries(section: _Section, layout: str) -> list[tuple[Any, ...]]:
        return list(
            struct.iter_unpack(layout, code[section.offset : section.offset + section.size])
        )

    symbol_table = next(each for each in sections if each.kind == _SYMBOL_TABLE)
    symbols = entries(symbol_table, "<IBBHQQ")
    # The file's offsets already have each section's alignment, and a mapping starts on a page.
    memory = mmap.mmap(
        -1,
        len(code) + _SLOT * len(symbols),
        flags=mmap.MAP_PRIVATE,
        prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC,
    )
    base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    memory.write(code)
    names, addresses = [], []
    for name_at, _, _, section, value, _ in symbols:
        start = sections[symbol_table.link].offset + name_at
        name = code[start : code.index(0, start)].decode()
        if 0 < section < count:
            address = base + sections[section].offset + value
        else:
            address = _library_address(name) if name and not section else 0
        names.append(name)
        addresses.append(address)
        memory.write(_JUMP + struct.pack("<Q", address))

    for section in sections:
        if section.kind != _RELOCATIONS or not sections[section.info].flags & _ALLOCATED:
            continue
        for offset, kind, symbol, addend in entries(section, "<QIIq"):
            place, slot = sections[section.info].offset + offset, len(code) + _SLOT * symbol
            if kind == _ABSOLUTE:
                struct.pack_into("<Q", memory, place, addresses[symbol] + addend)
            elif kind == _RELATIVE:
                struct.pack_into("<i", memory, place, addresses[symbol] - base + addend - place)
            elif kind == _CALL:
                struct.pack_into("<i", memory, place, slot + addend - place)
            elif kind in _THROUGH_TABLE:
                struct.pack_into("<i", memory, place, slot + len(_JUMP) + addend - place)
            else:
                raise ValueError(f"unknown relocation {kind} in a kernel")
    _loaded.append(memory)
    return int(addresses[names.index(ENTRY)])


def _library_address(name: str) -> int:
    """Where this process has a function of the C library."""
    return ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value or 0
