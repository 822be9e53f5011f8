"""Arguments in, messages out."""

from collections.abc import Sequence

import click

from seamcarve.base.errors import OptionError, SeamcarveError, describe
from seamcarve.cli.commands import seamcarve
from seamcarve.cli.console import Console

FAILED, BAD_USAGE = 1, 2


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return the exit status."""
    try:
        return int(seamcarve.main(arguments, "seamcarve", standalone_mode=False) or 0)
    except click.UsageError as error:
        message, status = " ".join(error.format_message().split()), BAD_USAGE
    except (SeamcarveError, MemoryError) as error:
        message, status = describe(error), BAD_USAGE if isinstance(error, OptionError) else FAILED
    except OSError as error:  # click's own printing, as of --help to a full disk.
        message, status = f"{error.strerror or error}.", FAILED
    except SystemExit as end:  # How click ends shell completion, and a closed pipe.
        return int(end.code or 0)
    Console().error(message)
    return status
