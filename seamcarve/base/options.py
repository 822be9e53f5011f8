"""Every option, with its default and its checks, in groups: each layer takes the one it needs."""

import contextlib
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal, Self, get_args

from seamcarve.base.errors import OptionError
from seamcarve.base.limits import MAX_PIXELS
from seamcarve.base.paths import stem_of
from seamcarve.base.sizes import (
    Aspects,
    Axis,
    BoxLike,
    Lengths,
    Place,
    Request,
    Sizes,
    parse_box,
    parse_bytes,
    parse_focus,
)

Method = Literal["auto", "crop", "carve", "fill"]
Energy = Literal["forward", "gradient"]
Subsampling = Literal["444", "422", "420"]
Direction = Literal["vertical", "horizontal"]
Boxes = BoxLike | Sequence[BoxLike]
Focus = BoxLike | os.PathLike[str]  # A point or a box. Where the picture is a file, a path too.
# An array, or a list of them. Where the picture is a file, a mask may be a path.
Masks = Any
Formats = Any  # An extension, such as "webp"; or several, as "avif,webp" or a list.
Padding = str | tuple[int, ...]  # "blur", a colour as CSS writes it, or RGB or RGBA up to 255.

RESIZE_METHODS = "auto", "crop", "carve"
REMOVAL_METHODS: tuple[Method, ...] = "auto", "carve", "fill"
STEM = "{stem}"  # In a mask's path, the name of the picture without its extension.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SearchOptions:
    """How seams are found, and in how large a picture."""

    energy: Energy = "forward"
    rigidity: float = 0
    direction: Direction | None = None
    max_pixels: int = MAX_PIXELS

    def __post_init__(self) -> None:
        check_choice("energy", self.energy, get_args(Energy))
        check_choice("direction", self.direction or "vertical", get_args(Direction))
        _check_number("rigidity", self.rigidity, 0, float("inf"), "a number from 0 up, or inf")
        _check_number("max_pixels", self.max_pixels, 1, float("inf"), "a number from 1 up")

    @property
    def axis(self) -> Axis:
        """The side that seams in `direction` shorten. They are vertical by default."""
        return Axis.HEIGHT if self.direction == "horizontal" else Axis.WIDTH


# This group and the next are only ever parts of `Options`: an __init__ each would slow start-up.
@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class CanvasOptions(SearchOptions):
    """What the user says of the picture's parts. Paths stay paths: see `Canvas.of`."""

    protect: Masks = None
    protect_box: Boxes = ()
    weight: Masks = None
    subject: Masks = None  # One map, or "model".
    focus: Focus | None = None
    mask: Masks = None
    box: Boxes = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = boxes(self.protect_box), boxes(self.box)
        if self.focus is not None and not self.focus_path:
            parse_focus(self.focus)

    @property
    def focus_path(self) -> str | None:
        """The file that has each picture's focus, if `focus` names one."""
        if isinstance(self.focus, os.PathLike):
            return os.fspath(self.focus)
        named = isinstance(self.focus, str) and self.focus.lower().endswith(".json")
        return str(self.focus) if named else None

    @property
    def uses_model(self) -> bool:
        return isinstance(self.subject, str) and self.subject == "model"

    @property
    def mask_paths(self) -> list[str]:
        """The masks that are files, and the same for every picture."""
        return [path for path in self._paths if STEM not in path]

    def own_mask_paths(self, picture: str, subfolder: str = "") -> dict[str, str]:
        """The masks whose path has {stem}, and what each comes to for the picture at this path.

        A picture in a `subfolder` has its masks in the same subfolder of theirs, if there is one.
        """

        def own(path: str) -> str:
            folder, name = os.path.split(path.replace(STEM, stem_of(picture)))
            mirrored = os.path.join(folder, subfolder)
            return os.path.join(mirrored if os.path.isdir(mirrored) else folder, name)

        return {path: own(path) for path in self._paths if STEM in path}

    @property
    def masks(self) -> list[Any]:
        """Every mask and map, as it was given."""
        return [mask for name in self._mask_names for mask in listed(getattr(self, name))]

    def with_masks(self, convert: Callable[[Any], Any]) -> Self:
        """The options with what `convert` makes of each of `masks`."""

        def converted(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return list(map(converted, value))
            return None if value is None else convert(value)

        return replace(self, **{name: converted(getattr(self, name)) for name in self._mask_names})

    @property
    def _mask_names(self) -> list[str]:
        return ["protect", "weight", *["subject"] * (not self.uses_model), "mask"]

    @property
    def _paths(self) -> list[str]:
        return [os.fspath(mask) for mask in self.masks if isinstance(mask, str | os.PathLike)]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class RetargetOptions(CanvasOptions):
    """What is to become of the picture, and by what means."""

    width: Lengths | None = None
    height: Lengths | None = None
    aspect: Aspects | None = None
    size: Sizes | None = None
    enlarge: bool = True
    method: Method = "auto"
    height_first: bool = False
    crop: bool = True
    pad: Padding | None = None
    strict: bool = False
    shrink: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, get_args(Method))
        _ = self.request, self.pad_colour

    @property
    def pad_colour(self) -> tuple[int, ...] | None:
        """RGBA from 0 to 255, if `pad` is a colour."""
        blurs = isinstance(self.pad, str) and self.pad == "blur"
        return None if self.pad is None or blurs else _parse_colour(self.pad)

    @property
    def request(self) -> Request:
        return Request.parse(self.width, self.height, self.aspect, self.size, self.enlarge)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """The sides, in the order that they change."""
        first = Axis.HEIGHT if self.height_first else Axis.WIDTH
        return first, first.other


@dataclass(frozen=True, kw_only=True, eq=False)
class Options(RetargetOptions):
    """All that a command says of a picture, as keywords with the names of its flags.

    `--no-crop` is `crop=False`. A flag that can be repeated takes a list. A wrong value raises
    `OptionError` at once.
    """

    temperature: float = 0.02
    format: Formats = None
    quality: int | None = None
    subsampling: Subsampling | None = None
    progressive: bool | None = None  # None is as the input is.
    max_bytes: int | str | None = None
    strip: bool = False
    keep_credit: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_number("temperature", self.temperature, 5e-324, 1e100, "a number above 0")
        check_choice("subsampling", self.subsampling or "444", get_args(Subsampling))
        if not all(isinstance(each, str) for each in listed(self.format)):
            raise OptionError(f'format must be a name such as "webp", not {self.format!r}.')
        if self.quality not in (None, *range(1, 101)):
            raise OptionError(f"quality must be from 1 to 100, not {self.quality!r}.")
        if self.keep_credit and not self.strip:
            raise OptionError("--keep-credit says what --strip spares. Give both, or neither.")
        _ = self.byte_limit

    @property
    def byte_limit(self) -> int | None:
        return None if self.max_bytes is None else parse_bytes(self.max_bytes)

    @property
    def formats(self) -> list[str]:
        return [name.strip() for each in listed(self.format) for name in each.split(",")]


# What a caller is likeliest to want comes first.
DEFAULTS = {
    name: getattr(Options, name)
    for group in (RetargetOptions, CanvasOptions, SearchOptions, Options)
    for name in group.__annotations__
}


def _parse_colour(value: Padding) -> tuple[int, ...]:
    levels = value if isinstance(value, tuple) else ()
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            levels = _css_colour(value.lower())
    if len(levels) not in (3, 4) or not all(level in range(256) for level in levels):
        raise OptionError(
            f"pad must be blur or a colour, such as white, '#fafafa' or transparent, not {value!r}."
        )
    return (*map(int, levels), 255)[:4]


def _css_colour(text: str) -> tuple[int, ...]:
    from PIL import ImageColor

    # Pillow counts this alpha to 255, so it would take rgba(0, 0, 0, 1) for nearly clear.
    if match := re.fullmatch(r"(rgb|hsl)a(\(.*),\s*([\d.]+)(%?)\s*\)", text):
        opacity = float(match[3]) / (100 if match[4] else 1)
        return *ImageColor.getrgb(f"{match[1]}{match[2]})"), round(255 * min(opacity, 2))
    return ImageColor.getrgb("#fff0" if text == "transparent" else text)


def _check_number(name: str, value: Any, least: float, most: float, wanted: str) -> None:
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise OptionError(f"{name} must be {wanted}, not {value!r}.")


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        kind = "" if isinstance(value, str) else "the text of "
        raise OptionError(f"{name} must be {kind}one of {', '.join(choices)}, not {value!r}.")


def listed(masks: Masks) -> list[Any]:
    """An option that takes one mask or several, as a list."""
    return [] if masks is None else list(masks) if isinstance(masks, list | tuple) else [masks]


def boxes(value: Any) -> list[Place]:
    """An option that takes one box or several, as a list."""
    value = () if value is None else value.tolist() if hasattr(value, "tolist") else value
    several = isinstance(value, list | tuple) and all(
        "," in each if isinstance(each, str) else hasattr(each, "__len__") for each in value
    )
    return [parse_box(each) for each in (value if several else [value])]
