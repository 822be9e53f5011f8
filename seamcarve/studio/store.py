"""The files that have been opened. All stay within reach of Undo, but few stay in memory."""

import io
import os
import tempfile
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from seamcarve import files
from seamcarve.base.errors import ReadError, about
from seamcarve.base.options import Options
from seamcarve.base.paths import stamp
from seamcarve.batch.job import Source
from seamcarve.batch.reading import decode_file, read_header

MOST_DECODED = 2

T = TypeVar("T")


@dataclass(eq=False)
class Opened:
    number: int
    source: Source  # Its path is only a name.
    location: str | None  # The absolute path, which a browser does not tell.
    read: Callable[[], bytes]
    cache: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def remember(self, kind: str, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` returns. The latest of each kind is kept for as long as its key holds."""
        entry = self.cache.get(kind)
        if entry is None or entry[0] != key:
            entry = None  # The old value's memory is free for the new one.
            self.cache.pop(kind, None)
            entry = self.cache[kind] = key, make()
        value: T = entry[1]
        return value

    @property
    def has_changed(self) -> bool:
        """Whether the file at `location` is no longer the one that was read."""
        return self.location is not None and stamp(self.location) != self.source.stamp

    def decode(self) -> list[files.Picture]:
        with about(self.source.path):
            return decode_file(self.source.path, Options(), self.read())

    @property
    def pages(self) -> list[files.Picture]:
        return self.remember("pages", None, self.decode)


class FileStore:
    """Their bytes go to one temporary file, which has no name and ends with the process."""

    def __init__(self) -> None:
        self.named: Opened | None = None  # On the command line.
        self._opened: dict[int, Opened] = {}
        self._recent: list[Opened] = []
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()

    def close(self) -> None:
        with self._lock:
            self._spool.close()

    def open_path(self, path: str) -> None:
        """No request leads here."""
        source = read_header(path, Options())
        location = os.path.abspath(path) if source.data is None else None
        if source.data is None:
            with open(path, "rb") as file:
                source = source._replace(data=file.read())
        self.named = self._add(source, location)

    def open_bytes(self, name: str, data: bytes) -> Opened:
        name = name.rpartition("/")[2] or "picture"
        return self._add(read_header(name, Options(), io.BytesIO(data)), None)

    def find(self, number: int) -> Opened:
        if number not in self._opened:
            raise ReadError("this studio has no such picture. Open it again.")
        return self._opened[number]

    def use(self, number: int) -> Opened:
        """Find a picture to work on, and make room for its pixels."""
        opened = self.find(number)
        with self._lock:
            self._recent = [opened, *(each for each in self._recent if each is not opened)]
            for each in self._recent[MOST_DECODED:]:
                each.cache.clear()
        return opened

    def _add(self, source: Source, location: str | None) -> Opened:
        assert source.data is not None
        with about(source.path):
            pages = decode_file(source.path, Options(), source.data)
        with self._lock:
            read = partial(self._read, self._spool.seek(0, os.SEEK_END), len(source.data))
            self._spool.write(source.data)
            number = len(self._opened) + 1
            named = source._replace(path=os.path.basename(source.path), data=None)
            self._opened[number] = Opened(number, named, location, read, {"pages": (None, pages)})
        return self.use(number)

    def _read(self, start: int, length: int) -> bytes:
        with self._lock:
            self._spool.seek(start)
            return self._spool.read(length)
