"""Arguments in, messages out."""

import os
import sys
from collections.abc import Sequence

import click

from seamcarve.base.errors import OptionError, SeamcarveError, describe
from seamcarve.cli.commands import seamcarve
from seamcarve.cli.console import Console

FAILED, BAD_USAGE = 1, 2


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return the exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
        if sys.platform == "win32":
            arguments = [each for word in arguments for each in _expanded(word)]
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


def _expanded(word: str) -> list[str]:
    """Windows' shells leave this to us. click would find a1.jpg for a[1].jpg."""
    import glob

    if os.path.lexists(word):
        return [word]
    path = os.path.expandvars(os.path.expanduser(word))
    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]
