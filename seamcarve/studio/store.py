"""The pictures that are open. Only the newest few are kept, which bounds memory."""

import io
import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from seamcarve import files
from seamcarve.base.errors import ReadError, about
from seamcarve.base.options import Options
from seamcarve.batch.job import Source
from seamcarve.batch.reading import decode_file, read_header

MOST_OPEN = 2

T = TypeVar("T")


@dataclass(eq=False)
class Opened:
    number: int
    source: Source  # Its path is only ever shown.
    pages: list[files.Picture]
    _latest: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def remember(self, kind: str, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` returns. The latest of each kind is kept for as long as its key holds."""
        if kind not in self._latest or self._latest[kind][0] != key:
            self._latest.pop(kind, None)
            self._latest[kind] = key, make()
        value: T = self._latest[kind][1]
        return value

    def describe(self) -> dict[str, Any]:
        path, header = self.source.path, self.source.header
        return {
            "number": self.number,
            "name": path,
            "format": header.format.name,
            "frames": header.frames,
            "pages": header.pages,
            "defaults": {"method": Options.method, "energy": Options.energy},
            **self.source.size._asdict(),
        }


class PictureStore:
    def __init__(self) -> None:
        self._open: list[Opened] = []
        self._numbers = itertools.count(1)

    @property
    def newest(self) -> Opened | None:
        return self._open[-1] if self._open else None

    def open_path(self, path: str) -> Opened:
        """For the picture named on the command line. No request leads here."""
        return self._add(read_header(path, Options()))

    def open_bytes(self, name: str, data: bytes) -> Opened:
        name = name.rpartition("/")[2] or "picture"
        return self._add(read_header(name, Options(), io.BytesIO(data)))

    def find(self, number: object) -> Opened:
        for opened in self._open:
            if opened.number == number:
                return opened
        raise ReadError("this picture was closed to make room for newer ones. Open it again.")

    def _add(self, source: Source) -> Opened:
        with about(source.path):
            pages = decode_file(source.path, Options(), source.data)
        opened = Opened(next(self._numbers), source._replace(data=None), pages)
        self._open = [*self._open, opened][-MOST_OPEN:]
        return opened
