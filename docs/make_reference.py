"""Write the command and API references from the code: `python docs/make_reference.py`."""

import inspect
from pathlib import Path

import click

import seamcarve
from seamcarve.base import options
from seamcarve.cli.commands import seamcarve as group

NOTICE = "<!-- Made by docs/make_reference.py. Change the code, and run that. -->\n\n"


def command_reference():
    parent = click.Context(
        group, info_name="seamcarve", terminal_width=98, **group.context_settings
    )
    parts = ["# Commands\n\nSee [scripts](scripts.md) for output names, JSON and exit statuses."]
    for name, command in group.commands.items():
        parts.append(
            f"## {name}\n\n```text\n{command.get_help(click.Context(command, parent, name))}\n```"
        )
    return NOTICE + "\n\n".join(parts) + "\n"


def entry(name, thing):
    """A heading with the call's shape, then the docstring, then any further keywords."""
    shown, keywords = [], []
    for parameter in inspect.signature(thing).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        plain = str(parameter.replace(annotation=parameter.empty))
        if "*" in shown and hasattr(options.Options, parameter.name):
            keywords.append(f"`{plain}`")
        elif parameter.name != "self":
            shown.append(plain)
    shown += ["..."] * bool(keywords)
    text = f"### `{name}({', '.join(shown)})`\n\n{inspect.getdoc(thing)}"
    return f"{text}\n\nOptions: {', '.join(keywords)}." if keywords else text


def entries(module):
    for name in module.__all__:
        thing = getattr(module, name)
        if inspect.ismodule(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
            continue
        yield entry(name, thing)
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            if isinstance(value, property) and value.__doc__ and not member.startswith("_"):
                yield f"### `{name}.{member}`\n\n{inspect.getdoc(value)}"
            elif inspect.isfunction(value) and not member.startswith("_"):
                yield entry(f"{name}.{member}", value)


def api_reference():
    parts = [
        "# Python API",
        "Arrays are never modified, and every function may be called from many threads. Each "
        "option means what the [command's](cli.md) of that name does. A mask is an array, a box "
        "is `(x, y, width, height)`, and either may be a list of them.",
    ]
    for module in (seamcarve, seamcarve.views, seamcarve.hmm):
        parts += [f"## `{module.__name__}`", *entries(module)]
    errors = [getattr(seamcarve, name) for name in seamcarve.__all__ if name.endswith("Error")]
    rows = [
        f"| `{e.__name__}` | {', '.join(b.__name__ for b in e.__bases__)} | {e.__doc__} |"
        for e in errors
    ]
    parts += ["## Errors", "\n".join(["| Error | Is a | Meaning |", "|---|---|---|", *rows])]
    return NOTICE + "\n\n".join(parts) + "\n"


PAGES = {"reference/cli.md": command_reference, "reference/api.md": api_reference}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (Path(__file__).parent / page).write_text(make(), "utf-8")
