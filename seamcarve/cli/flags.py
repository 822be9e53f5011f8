"""The command line's options, in groups that commands share. Defaults come from `Options`."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

import click

from seamcarve.base import options
from seamcarve.base.errors import OptionError

# Whether a path can be read is found out by reading it, so that one bad file stops no other.
_PATH = click.Path(readable=False, allow_dash=True)


def _option(names: str, help: str, metavar: str | None = None, **settings: Any) -> click.Option:
    """One that takes a single value, unless `settings` make it a switch or repeatable."""
    if not settings.keys() & {"is_flag", "multiple"}:
        settings |= {"multiple": True, "callback": _only}
    return click.Option(names.split(), help=help, metavar=metavar, **settings)


def _only(_context: click.Context, option: click.Parameter, values: Sequence[Any]) -> Any:
    """Left to itself, click would keep the last value and drop the others unsaid."""
    if len(distinct := list(dict.fromkeys(values))) > 1:
        both = " and ".join(map(repr, distinct))
        raise OptionError(f"{option.opts[-1]} takes one value, and was given {both}. Give one.")
    return values[0] if values else None


def _joined(_context: click.Context, _option: click.Parameter, values: Sequence[str]) -> Any:
    return ",".join(values) if values else None


def _defaulted(name: str, help: str, kind: Any, metavar: str | None = None) -> click.Option:
    default = options.DEFAULTS[name.removeprefix("--").replace("-", "_")]
    return _option(name, help, metavar, type=kind, default=[default], show_default=True)


_switch = partial(_option, is_flag=True)
_switch_off = partial(_switch, flag_value=False, default=True)
_list = partial(_option, multiple=True, callback=_joined)  # Its repeats are one list.
_masks = partial(_option, metavar="MASK", type=_PATH, multiple=True)
_boxes = partial(_option, metavar="X,Y,W,H", multiple=True)
direction = partial(_option, "--direction", type=click.Choice(get_args(options.Direction)))

INPUTS = click.Argument(["inputs"], nargs=-1, required=True, type=_PATH, metavar="INPUT...")

SUBJECT = _option(
    "--subject",
    "What matters, in place of our guess: a mask or graded map, with {stem} for each picture's "
    'own; or "model" for a neural network (extra "model").',
    "MASK|model",
    type=_PATH,
)

SIZE: Sequence[click.Parameter] = (
    _list("--width", "Pixels (400) or percent (80%). A list (400,800) writes each.", "SIZE"),
    _list("--height", "The same, for the height.", "SIZE"),
    _list(
        "--aspect",
        "A shape (4:5, or original), or a list (1:1,4:5), at each width or height. With neither, "
        "the side that is too long shrinks.",
        "W:H",
    ),
    _list("--size", "Both sides (1200x630), or a list (1200x630,1080x1920).", "WxH"),
    _switch_off(
        "--no-enlarge enlarge",
        "Leave out sizes that the picture is too small for, but keep one of each shape.",
    ),
    _defaulted(
        "--method",
        "auto frames the subject, by cropping, scaling and seams where they do not show; "
        "crop only crops and scales evenly; carve uses seams only.",
        click.Choice(options.RESIZE_METHODS),
    ),
    _option(
        "--focus",
        "What matters most: a point or a box, in pixels or percent (42%,30%), or a focus.json.",
        "X,Y[,W,H]|FILE",
    ),
    _switch_off("--no-crop crop", "Keep every edge of the picture."),
    _option(
        "--pad",
        "Pad where the subject would be cut, or strain show: with blur, or a colour such as white.",
        "blur|COLOUR",
    ),
    SUBJECT,
    _switch("--height-first", "For carve: change the height before the width."),
)
STRICT = _switch("--strict", "Fail a size at which the subject is cut or bent, or strain shows.")

SEARCH: Sequence[click.Parameter] = (
    _defaulted(
        "--energy",
        "forward avoids making new edges; gradient avoids removing edges.",
        click.Choice(get_args(options.Energy)),
    ),
    _masks(
        "--protect",
        "Keep what this picture marks, in white or as paint on transparency. Repeatable.",
    ),
    _boxes("--protect-box", "Keep this rectangle, in pixels or percent. Repeatable."),
    _option("--weight", "Where this picture is lighter, pixels stay longer.", "MAP", type=_PATH),
    _defaulted(
        "--rigidity", "Grey levels that a seam pays to step sideways; inf is straight.", float, "N"
    ),
)

REMOVAL: Sequence[click.Parameter] = (
    _masks("--mask", "Remove what this picture marks. Repeatable."),
    _boxes("--box", "Remove this rectangle, in pixels or percent. Repeatable."),
    _defaulted(
        "--method",
        "carve takes seams through it; fill covers it with the picture's own ground; "
        "auto fills, unless --shrink or --direction asks for seams.",
        click.Choice(options.REMOVAL_METHODS),
    ),
    SUBJECT,
    _switch("--shrink", "Leave the picture smaller, and do not restore its size."),
    direction("The way the seams run.  [default: whichever costs less]"),
)

TEMPERATURE = _defaulted(
    "--temperature", "For probability: the lower, the more the best seam stands out.", float, "T"
)

OVERLAY = _switch(
    "--visualize-seam overlay", "Draw the seams on the original: removed in red, added in blue."
)
PORT = _option("--port", "[default: any free one]", type=click.IntRange(0, 65535))
VIDEO = _switch("--video", 'Take the videos in a folder too (extra "video").')
IN_PLACE = _switch("--in-place", "Replace each input with its result.")

FILES: Sequence[click.Parameter] = (
    _option(
        "-o --output",
        "A file, a folder, - for stdout, or a template with {stem}, {width}, {height} and {ext}.  "
        "[default: beside the input]",
        "PATH",
        type=_PATH,
    ),
    _list(
        "--format",
        "Such as webp. A list (avif,webp,jpg) writes each.  "
        "[default: that of -o, or else the input's]",
        "EXT",
    ),
    _option(
        "--quality", "From 1 to 100, for lossy formats.  [default: 95 for JPEG]", "N", type=int
    ),
    _option(
        "--subsampling",
        "How coarse the colour may be, in formats that have a choice.  [default: the input's]",
        type=click.Choice(get_args(options.Subsampling)),
    ),
    _switch(
        "--progressive/--no-progressive",
        "Write a JPEG that loads coarse to fine.  [default: as the input]",
        default=options.Options.progressive,
    ),
    _option(
        "--max-bytes", "Lower the quality until each file fits in this (200k), or fail it.", "BYTES"
    ),
    _switch("--strip", "Drop all metadata but the colour profile."),
    _switch("--keep-credit", "With --strip, keep the author, copyright and licence."),
    _switch("-r --recursive", "Look in subfolders too, and keep their tree."),
    _switch("--skip-existing", "Leave the outputs that are already there."),
    _switch("--update", "Redo an output only if its input, a mask or the focus file is newer."),
    _switch("--overwrite", "Replace a picture that differs from its input only in extension."),
    _switch("--dry-run", "Print the paths, or with --json the plans, and write nothing."),
    _switch("--json as_json", "Print a line of JSON for each output or failure."),
    _switch("-q --quiet", "Print nothing but errors."),
    _option(
        "-j --jobs",
        "How many files to do at once.  [default: one for each core]",
        "N",
        type=click.IntRange(min=1),
    ),
    _option("--scheduler", "Run on the Dask cluster at this address.", "ADDRESS"),
    _defaulted("--max-pixels", "Refuse pictures larger than this.", int, "N"),
)
