"""The command line's messages, for a page that has no flags."""

import re
from typing import Any

from seamcarve.base.errors import LimitError, ProtectionError, describe

_FLAG = re.compile(r"(?<!\S)--[a-z]")


def without_flags(message: str) -> str:
    """The message without the clauses that name a flag."""
    kept: list[str] = []
    for sentence in re.split(r"(?<=\.) ", message):
        if not _FLAG.search(sentence):
            kept.append(sentence)
            continue
        clauses = re.split(r", or |; ", sentence.removesuffix("."))
        if rest := ", or ".join(each for each in clauses if not _FLAG.search(each)):
            stop = "." * sentence.endswith(".")  # A note has none.
            kept.append((rest[0].upper() if kept else rest[0]) + rest[1:] + stop)
    return " ".join(kept) or message


def failure(error: Exception) -> dict[str, Any]:
    """What the page is told. It offers `nearest` as a button."""
    message = without_flags(describe(error))
    if isinstance(error, LimitError) and "--max-pixels" in str(error):
        message += " Only the command line can go further."
    return {
        "error": message,
        "nearest": error.nearest if isinstance(error, ProtectionError) else {},
    }
