"""Arguments in, messages out."""

from collections.abc import Sequence

import click

from seamcarve.cli.commands import seamcarve
from seamcarve.cli.console import Console
from seamcarve.errors import OptionError, SeamcarveError

FAILED, BAD_USAGE = 1, 2


def run(arguments: Sequence[str]) -> int:
    """Run the command line, and return the exit status."""
    try:
        return int(seamcarve.main(arguments, "seamcarve", standalone_mode=False) or 0)
    except click.UsageError as error:
        message, status = " ".join(error.format_message().split()), BAD_USAGE
    except SeamcarveError as error:
        message, status = str(error), BAD_USAGE if isinstance(error, OptionError) else FAILED
    except MemoryError:
        message, status = "there is not enough memory. Free some.", FAILED
    except SystemExit as end:  # How click ends shell completion, and a closed pipe.
        return int(end.code or 0)
    Console().error(message)
    return status
