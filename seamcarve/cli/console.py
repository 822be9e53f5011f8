"""Standard output is for data, and standard error for people."""

import contextlib
import os
import sys
import threading
import time

from seamcarve.base.errors import WriteError

_BAR_DELAY, _BAR_INTERVAL, _BAR_CELLS = 0.5, 0.05, 30
_ERASE = "\r\x1b[K"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROLS}
# How Python holds a byte that is not UTF-8.
_BYTES = {0xDC00 + byte: f"\\x{byte:02x}" for byte in range(0x80, 0x100)}


class Console:
    def __init__(self, *, quiet: bool = False) -> None:
        self._quiet = quiet
        self._watched = os.isatty(2) and not quiet
        self._next_bar = time.monotonic() + _BAR_DELAY
        self._bar_shows = False
        self._lock = threading.RLock()

    def error(self, message: str) -> None:
        self._tell(f"Error: {as_text(message)}\n")

    def note(self, message: str) -> None:
        if not self._quiet:
            self._tell(f"{as_text(message)}\n")

    def status(self, message: str) -> None:
        """A note that only matters to someone who is waiting."""
        if self._watched:
            self.note(message)

    def progress(self, fraction: float) -> None:
        with self._lock:
            if self._watched and (now := time.monotonic()) >= self._next_bar:
                bar = ("#" * round(fraction * _BAR_CELLS)).ljust(_BAR_CELLS, "-")
                self._tell(f"[{bar}] {fraction:4.0%}")
                self._next_bar, self._bar_shows = now + _BAR_INTERVAL, True

    def erase_progress(self) -> None:
        self._tell("")

    def line(self, text: str) -> None:
        """One line of data. A program gets a name's own bytes, even if they are not UTF-8."""
        self.data(os.fsencode(as_text(text, keep_bytes=not os.isatty(1))) + b"\n")

    def data(self, data: bytes) -> None:
        with self._lock:
            self.erase_progress()
            try:
                with open(1, "wb", closefd=False) as stream:
                    stream.write(data)
            except BrokenPipeError:
                pass  # The reader has what it wants. The files are still to be done.
            except OSError as error:
                raise WriteError(f"cannot write to standard output: {error.strerror}.") from error

    def _tell(self, text: str) -> None:
        with self._lock, contextlib.suppress(OSError):
            if sys.stderr and (text or self._bar_shows):
                sys.stderr.write(_ERASE * self._bar_shows + text)
                sys.stderr.flush()
            self._bar_shows = False


def as_text(text: str, *, keep_bytes: bool = False) -> str:
    """`text` with escapes for whatever a terminal would obey, or that would end the line."""
    return text.translate(_ESCAPES if keep_bytes else _ESCAPES | _BYTES)
