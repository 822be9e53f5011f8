"""The commands. Each checks what only it can, and hands over."""

import os
from typing import Any, get_args

import click
from click.shell_completion import CompletionItem

from seamcarve import __version__
from seamcarve.base.errors import SeamcarveError
from seamcarve.base.options import DEFAULTS, Options
from seamcarve.base.task import Task, View
from seamcarve.cli import flags
from seamcarve.cli.console import Console
from seamcarve.cli.help import GroupedCommand


class _ResizeByDefault(click.Group):
    command_class = GroupedCommand

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args[0] in self.commands if args else ctx.resilient_parsing
        return super().parse_args(ctx, args if named else ["resize", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return resize.shell_complete(click.Context(resize, ctx), incomplete)
        # A shell is given either words or files, and files are the likelier.
        commands = super().shell_complete(ctx, incomplete) if len(incomplete) > 1 else []
        return commands or [CompletionItem(incomplete, type="file")]


seamcarve = _ResizeByDefault(
    "seamcarve", context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)


@seamcarve.command(
    params=[
        flags.INPUTS,
        *flags.SIZE,
        flags.STRICT,
        *flags.SEARCH,
        flags.OVERLAY,
        flags.direction(
            "Which seam --visualize-seam draws if there is no size.  [default: vertical]"
        ),
        flags.IN_PLACE,
        flags.VIDEO,
        *flags.FILES,
    ],
    epilog="""\b
    Other commands, each with a --help of its own:
      seamcarve remove in.jpg --mask tourist.png   take an object out
      seamcarve view energy in.jpg                 see what the search sees
      seamcarve studio in.jpg                      drag and paint in the browser
      seamcarve compile                            build every kernel now
    """.replace("\n    ", "\n"),
)
@click.version_option(__version__, prog_name="seamcarve", message="%(prog)s %(version)s")
def resize(**values: Any) -> int:
    """Change a picture's size and shape, and keep what matters in it.

    An INPUT is a picture, a video, a folder, or - for stdin. The word "resize" may be left out.

    \b
    Examples:
      seamcarve in.jpg --width 400                 writes in_w400.jpg beside it
      seamcarve in.jpg --height 80% -o out.png
      seamcarve in.jpg --aspect 3:1 --focus 42%,30%
      seamcarve in.jpg --aspect 4:5 --method crop --dry-run --json
      seamcarve in.jpg --aspect 1:1,4:5,9:16 --width 1080 --pad blur
      seamcarve photos/ --width 400,800 -o small/
      seamcarve talk.mp4 --aspect 9:16
      seamcarve in.jpg --width 400 --visualize-seam
    """
    return _perform("resize", **values)


@seamcarve.command(
    params=[
        flags.INPUTS,
        *flags.REMOVAL,
        *flags.SEARCH,
        flags.OVERLAY,
        flags.IN_PLACE,
        *flags.FILES,
    ]
)
def remove(**values: Any) -> int:
    """Take an object out of a picture, and restore the picture's size.

    \b
    Examples:
      seamcarve remove in.jpg --mask tourist.png   writes in_removed.jpg beside it
      seamcarve remove in.jpg --box 120,40,30,90 --shrink
    """
    return _perform("remove", **values)


@seamcarve.command(
    params=[
        click.Argument(["kind"], type=click.Choice(get_args(View)), metavar="KIND"),
        flags.INPUTS,
        *flags.SIZE,
        *flags.SEARCH,
        flags.direction("The way the seams run.  [default: vertical]"),
        flags.TEMPERATURE,
        *flags.FILES,
    ]
)
def view(kind: View, **values: Any) -> int:
    """Draw what the search sees. Without a size, "seams" and "steps" carve to 50%.

    \b
    Kinds:
      energy        what each pixel costs to remove
      cost          the cheapest way down to each pixel, and the best seam
      seams         the seams of a resize, coloured by when they go
      probability   how likely a seam is to pass through each pixel
      subject       the maps that --method auto frames by
      steps         the carving as a GIF or WebP, or with -o NAME.html, on a slider
      trellis       for a tiny picture, the table filling in and the trace back
    """
    return _perform(kind, **values)


@seamcarve.command(params=[*flags.SIZE, flags.PORT])
@click.argument("inputs", nargs=-1, type=click.Path(readable=False), metavar="[INPUT]...")
@click.option("-r", "--recursive", is_flag=True, help="Look in subfolders too.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
def studio(
    inputs: tuple[str, ...], recursive: bool, port: int | None, no_browser: bool, **values: Any
) -> None:
    """Drag a picture to size and paint its masks in the browser, or with a size, review many.

    A review shows each picture in all its shapes, highest risk first. A click sets its focus, which
    is saved in focus.json, or in the file that --focus names.

    \b
    Examples:
      seamcarve studio in.jpg
      seamcarve studio photos/ --aspect 1:1,9:16
    """
    try:
        from seamcarve.studio import Album, serve
    except ModuleNotFoundError as error:
        message = f"the studio needs {error.name}. Run pip install 'seamcarve[studio]'."
        raise SeamcarveError(message) from error
    sizing = any(value != DEFAULTS[name] for name, value in values.items())
    many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    album = Album(inputs, Options(**values), recursive) if sizing or many else None
    serve(album or next(iter(inputs), None), port=port or 0, open_browser=not no_browser)


@seamcarve.command("compile")
def compile_kernels() -> None:
    """Build every kernel now, as in a Dockerfile, and print the folder that holds them."""
    from seamcarve.api.compiling import compile_all

    console = Console()
    console.line(compile_all(console.progress))


def _perform(operation: Any, overlay: bool = False, **values: Any) -> int:
    """The values that are about pictures make the task. The rest are about files."""
    options = Options(**{name: values.pop(name) for name in DEFAULTS if name in values})
    task = Task(options, operation, overlay).checked()
    from seamcarve.cli.perform import perform  # With NumPy, which --help must not wait for.

    return perform(task, **values)
