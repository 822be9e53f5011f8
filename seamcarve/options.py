"""Every option, with its default and its checks. The CLI, API and studio all build these."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, TypedDict, get_args

from seamcarve.errors import OptionError
from seamcarve.limits import MAX_PIXELS
from seamcarve.sizes import AspectLike, Box, BoxLike, LengthLike, Request, parse_box

Method = Literal["auto", "carve"]
Energy = Literal["forward", "gradient"]
Direction = Literal["vertical", "horizontal"]
Lengths = LengthLike | Sequence[LengthLike]
Boxes = BoxLike | Sequence[BoxLike]
# An array, or a list of them. Where the picture is a file, a mask may be one too.
Masks = Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """Each operation reads the options that it has a use for: see the keyword types below."""

    energy: Energy = "forward"
    rigidity: float = 0
    protect: Masks = None
    protect_box: Boxes = ()
    weight: Masks = None
    max_pixels: int = MAX_PIXELS

    width: Lengths | None = None
    height: Lengths | None = None
    aspect: AspectLike | None = None
    method: Method = "auto"
    height_first: bool = False
    crop: bool = True

    mask: Masks = None
    box: Boxes = ()
    shrink: bool = False
    direction: Direction | None = None

    temperature: float = 0.02

    quality: int | None = None
    strip: bool = False

    def __post_init__(self) -> None:
        check_choice("energy", self.energy, get_args(Energy))
        check_choice("method", self.method, get_args(Method))
        check_choice("direction", self.direction or "vertical", get_args(Direction))
        for name, fits, wanted in (
            ("rigidity", lambda value: value >= 0, "a number from 0 up, or inf"),
            ("temperature", lambda value: 0 < value < 1e100, "a number above 0"),
            ("max_pixels", lambda value: value >= 1, "a number from 1 up"),
            ("quality", lambda value: value in (None, *range(1, 101)), "from 1 to 100"),
        ):
            value = getattr(self, name)
            number = isinstance(value, Real) or (name == "quality" and value is None)
            if not number or not fits(value):
                raise OptionError(f"{name} must be {wanted}, not {value!r}.")
        _ = self.request, boxes(self.protect_box), boxes(self.box)

    @property
    def request(self) -> Request:
        return Request.parse(self.width, self.height, self.aspect)

    @property
    def axis(self) -> int:
        """The array axis that seams in `direction` shorten. They are vertical by default."""
        return int(self.direction != "horizontal")


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def listed(masks: Masks) -> list[Any]:
    """An option that takes one mask or several, as a list."""
    return [] if masks is None else list(masks) if isinstance(masks, list | tuple) else [masks]


def boxes(value: Any) -> list[Box]:
    """An option that takes one box or several, as a list."""
    value = () if value is None else value.tolist() if hasattr(value, "tolist") else value
    several = isinstance(value, list | tuple) and all(hasattr(each, "__len__") for each in value)
    return [parse_box(each) for each in (value if several else [value])]


class SearchKeywords(TypedDict, total=False):
    """What steers the seams."""

    energy: Energy
    rigidity: float
    protect: Masks
    protect_box: Boxes
    weight: Masks
    max_pixels: int


class ResizeKeywords(SearchKeywords, total=False):
    width: Lengths | None
    height: Lengths | None
    aspect: AspectLike | None
    method: Method
    height_first: bool
    crop: bool


class FileKeywords(ResizeKeywords, total=False):
    quality: int | None
    strip: bool


class RemoveKeywords(SearchKeywords, total=False):
    box: Boxes
    shrink: bool
    direction: Direction | None


class TrellisKeywords(SearchKeywords, total=False):
    direction: Direction | None


class ProbabilityKeywords(TrellisKeywords, total=False):
    temperature: float


class SeamsKeywords(ResizeKeywords, total=False):
    direction: Direction | None


def from_keywords(keywords: Any, allowed: Any, **fixed: Any) -> Options:
    """Options from a function's keywords, refusing any that its keyword type does not list."""
    if unknown := sorted(keywords.keys() - allowed.__optional_keys__):
        known = ", ".join(sorted(allowed.__optional_keys__))
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}; the options are {known}")
    return Options(**keywords, **fixed)
