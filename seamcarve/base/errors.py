"""Every error that seamcarve raises on purpose. A message is one line: cause, then way out."""

import contextlib
from collections.abc import Iterator


class SeamcarveError(Exception):
    """The base of all of seamcarve's errors."""


class OptionError(SeamcarveError, ValueError):
    """A size or option that is wrong whatever the picture."""


class ImageError(SeamcarveError, ValueError):
    """An array that is not a picture, or that does not fit the others."""


class LimitError(SeamcarveError, ValueError):
    """A picture, or a requested size, past the stated limits."""


class MaskError(SeamcarveError, ValueError):
    """A mask, box or weight map that cannot be used on this picture."""


class ProtectionError(MaskError):
    """A job that cannot be done without touching protected pixels. See `nearest`."""

    def __init__(self, message: str, nearest: dict[str, int] | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest or {}  # The width, the height or both that can be had.


class SubjectError(SeamcarveError, ValueError):
    """A strict job whose subject would be cut or bent, or whose strain would show."""


class ReadError(SeamcarveError):
    """A file that is missing, damaged or not a picture."""


class WriteError(SeamcarveError):
    """An output that cannot be encoded or stored."""


class ModelError(SeamcarveError, ValueError):
    """A hidden Markov model, or observations, that do not make sense."""


@contextlib.contextmanager
def about(path: str) -> Iterator[None]:
    """Name a file in the errors of the block."""
    try:
        yield
    except SeamcarveError as error:
        error.args = (f"{path}: {error}",)
        raise


def describe(error: Exception, path: str | None = None) -> str:
    """One line for any failure. Ours have named their file already."""
    if isinstance(error, SeamcarveError):
        return str(error)
    short = isinstance(error, MemoryError)
    cause = "there is not enough memory. Free some." if short else f"failed unexpectedly: {error!r}"
    return f"{path}: {cause}" if path else cause


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
