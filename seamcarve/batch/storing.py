"""Put a result where it belongs."""

import os

from seamcarve.base.atomic import write_atomically
from seamcarve.base.errors import WriteError, cause_of
from seamcarve.batch.job import Output


def store(output: Output, data: bytes) -> None:
    try:
        if output.makes_folder:
            os.makedirs(os.path.dirname(output.path) or os.curdir, exist_ok=True)
        write_atomically(output.path, data)
    except OSError as error:
        raise WriteError(f"{output.path}: cannot write it: {cause_of(error)}.") from error
