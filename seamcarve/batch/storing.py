"""Put a result where it belongs."""

import contextlib
import os
from collections.abc import Iterator
from typing import BinaryIO

from seamcarve.base.atomic import drafting
from seamcarve.base.errors import WriteError, cause_of
from seamcarve.base.paths import identity
from seamcarve.batch.job import CHANGED, Output, Source


def store(output: Output, data: bytes, source: Source) -> None:
    with storing(output, source) as file:
        file.write(data)


@contextlib.contextmanager
def storing(output: Output, source: Source) -> Iterator[BinaryIO]:
    """Write an output that is no more readable than its source, or replace a source only once."""
    made_from = source.path if source.stamp else None
    if made_from and identity(output.path) == identity(made_from):
        if source.has_changed:
            raise WriteError(f"{output.path}: {CHANGED}")
        made_from = None
    try:
        if output.makes_folder:
            os.makedirs(os.path.dirname(output.path) or os.curdir, exist_ok=True)
        with drafting(output.path, source=made_from) as file:
            yield file
    except OSError as error:
        raise WriteError(f"{output.path}: cannot write it: {cause_of(error)}.") from error
