"""Put a result where it belongs."""

import os

from seamcarve.base.atomic import write_atomically
from seamcarve.base.errors import WriteError, cause_of
from seamcarve.base.paths import identity, stamp
from seamcarve.batch.job import Output, Source


def store(output: Output, data: bytes, source: Source) -> None:
    """Write an output that is no more readable than its source, or replace a source only once."""
    made_from = source.path if source.stamp else None
    if made_from and identity(output.path) == identity(made_from):
        if stamp(made_from) != source.stamp:
            raise WriteError(
                f"{output.path}: the file changed after the command began, so it was left as it is."
            )
        made_from = None
    try:
        if output.makes_folder:
            os.makedirs(os.path.dirname(output.path) or os.curdir, exist_ok=True)
        write_atomically(output.path, data, source=made_from)
    except OSError as error:
        raise WriteError(f"{output.path}: cannot write it: {cause_of(error)}.") from error
