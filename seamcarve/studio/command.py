"""Options as the words of a command line."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from seamcarve.base.options import Options


def unless_default(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != getattr(Options, name)}


def flags(settings: Mapping[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        yield "--" + "no-" * (value is False) + name.replace("_", "-")
        if not isinstance(value, bool):
            yield str(value)


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, ["seamcarve", *words]))


def _quoted(word: str) -> str:
    """For a POSIX shell. What cannot be seen is spelt out, so that pasting it does no harm."""
    if word.isprintable():
        return shlex.quote(word)
    spelt = re.sub(rb"[^\w ./-]", lambda byte: b"\\%03o" % byte[0][0], os.fsencode(word))
    return f"$'{spelt.decode()}'"
