"""Sizes, shapes and boxes as users write them, and what they come to for a given picture."""

import math
import operator
import re
from collections.abc import Sequence
from enum import IntEnum
from numbers import Real
from typing import Any, NamedTuple, SupportsIndex

from seamcarve.base.errors import MaskError, OptionError
from seamcarve.base.limits import MAX_SIDE

LengthLike = SupportsIndex | str
AspectLike = str | float | tuple[int, int]
Lengths = LengthLike | Sequence[LengthLike]
Aspects = AspectLike | Sequence[AspectLike]
SizeLike = str | tuple[LengthLike, LengthLike]
Sizes = SizeLike | Sequence[SizeLike]
BoxLike = str | Sequence[int | str]
Shares = tuple[float, float, float, float]  # Of a picture: left, top, right and bottom.

_DECIMAL = r"([0-9]{0,12})(?:\.([0-9]{1,18}))?"
_ROUNDING = 0.01  # Shapes this close are one, as 400x225 and 750x422 are.


class Axis(IntEnum):
    """A side of a picture, by the number of its axis in an array."""

    HEIGHT = 0
    WIDTH = 1

    @property
    def other(self) -> "Axis":
        return Axis(not self)

    @property
    def side(self) -> str:
        return self.name.lower()


class Size(NamedTuple):
    width: int
    height: int

    @property
    def shape(self) -> tuple[int, int]:
        """As an array has it."""
        return self.height, self.width

    def length(self, axis: Axis) -> int:
        return self.shape[axis]

    def with_length(self, axis: Axis, length: int) -> "Size":
        return Size(length, self.height) if axis else Size(self.width, length)

    def holds(self, other: "Size") -> bool:
        return other.width <= self.width and other.height <= self.height


class Ratio(NamedTuple):
    """A fraction, so that 80% of 500 is 400 and a half always rounds up."""

    top: int
    bottom: int

    def of(self, length: int) -> int:
        return max(1, (2 * length * self.top + self.bottom) // (2 * self.bottom))

    def is_near(self, other: "Ratio") -> bool:
        return math.isclose(self.top * other.bottom, other.top * self.bottom, rel_tol=_ROUNDING)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """The box as an index into an array."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)


def parse_lengths(value: Lengths, name: str) -> list[int | Ratio]:
    """Pixels, or shares of the picture's side, from 400, "80%", "400,600" or a list of them."""
    if isinstance(value, str):
        value = value.split(",")
    return [_length(each, name) for each in (value if isinstance(value, Sequence) else [value])]


def _length(value: LengthLike, name: str) -> int | Ratio:
    text = str(value).lower().strip().removesuffix("px").strip()
    if text.endswith("%") and (percent := _decimal(text[:-1])):
        return Ratio(percent.top, percent.bottom * 100)
    if not re.fullmatch("[0-9]{1,30}", text) or int(text) == 0:
        raise OptionError(
            f"{str(value)!r} is not a {name}. Give whole pixels from 1 up, as in 400, "
            "or a percentage, as in 80%."
        )
    if int(text) > MAX_SIDE:
        raise OptionError(f"a {name} of {text} is over the limit of {MAX_SIDE:,} pixels.")
    return int(text)


def _decimal(text: str) -> Ratio | None:
    """A number above zero."""
    match = re.fullmatch(_DECIMAL, text.strip())
    whole, decimals = match.groups("") if match else ("", "")
    top = int("0" + whole + decimals)
    return Ratio(top, 10 ** len(decimals)) if top else None


def parse_bytes(value: int | str) -> int:
    """From 200000, "200k", "1.5 MB" or "200KiB"."""
    match = re.fullmatch(r"([0-9.]+) *(?:([km])(i?))?b?", str(value).strip().lower())
    if match and (number := _decimal(match[1])):
        unit = (1024 if match[3] else 1000) ** {None: 0, "k": 1, "m": 2}[match[2]]
        if count := int(number.top * unit // number.bottom):
            return count
    raise OptionError(f"{value!r} is not a number of bytes. Give one such as 200k or 1.5M.")


def _several(value: Any) -> Sequence[Any]:
    """From one value, "a,b" or a list. A tuple of two numbers is one value."""
    several = value.split(",") if isinstance(value, str) else value
    pair = isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], Real)
    return [value] if pair or not isinstance(several, Sequence) or not several else several


def _parse_size(value: SizeLike) -> tuple[int | Ratio, int | Ratio]:
    """From "1200x630" or (1200, 630)."""
    sides = value if isinstance(value, tuple) else re.split("(?<!p)x", str(value).lower())
    if len(sides) != 2:
        raise OptionError(f"{value!r} is not a size. Give WIDTHxHEIGHT, as in 1200x630.")
    return _length(sides[0], "width"), _length(sides[1], "height")


def _parse_aspect(value: AspectLike) -> Ratio | None:
    """Width over height, from "4:5", "4/5", "4x5", (4, 5) or 0.8. None for "original"."""
    text = ":".join(map(str, value)) if isinstance(value, tuple) else str(value)
    if text.strip().lower() == "original":
        return None
    parts = [_decimal(part) for part in re.split("[:/x]", text)]
    wide, high = parts[0], parts[1] if len(parts) > 1 else Ratio(1, 1)
    if len(parts) > 2 or wide is None or high is None:
        raise OptionError(f"{text!r} is not an aspect. Give WIDTH:HEIGHT, as in 4:5, or original.")
    return Ratio(wide.top * high.bottom, wide.bottom * high.top)


class Place(NamedTuple):
    """A box in pixels or in shares of the picture's sides, or a point, which has no size."""

    x: int | Ratio
    y: int | Ratio
    width: int | Ratio = 0
    height: int | Ratio = 0

    def on(self, picture: Size) -> Box:
        """In the pixels of this picture."""
        x, y, width, height = (
            each if isinstance(each, int) else each.of(side) * (each.top > 0)
            for each, side in zip(self, 2 * picture, strict=True)
        )
        # 100% is the last pixel.
        x, y = (
            min(pixels, side - 1) if isinstance(each, Ratio) and each.top <= each.bottom else pixels
            for each, pixels, side in zip(self, (x, y), picture, strict=False)
        )
        if x >= picture.width or y >= picture.height:
            place = f"box {x},{y},{width},{height}" if width else f"point {x},{y}"
            raise MaskError(
                f"the {place} lies outside the picture, which is {picture.width}x{picture.height}."
            )
        return Box(x, y, width, height)

    def shares(self, picture: Size) -> Shares:
        (x, y, width, height), (across, down) = self.on(picture), picture
        return x / across, y / down, min((x + width) / across, 1), min((y + height) / down, 1)


def parse_box(value: BoxLike) -> Place:
    if not (place := _place(value)) or not place.width:
        raise OptionError(
            f"{value!r} is not a box. Give X,Y,WIDTH,HEIGHT in whole pixels or percent, "
            "as in 10,20,100,50 or 5%,10%,40%,25%."
        )
    return place


def parse_focus(value: Any) -> Place:
    if not (place := _place(value)):
        raise OptionError(
            f"{value!r} is not a focus. Give X,Y or X,Y,WIDTH,HEIGHT in whole pixels or percent, "
            "as in 42%,30%."
        )
    return place


def _place(value: Any) -> Place | None:
    numbers: list[int | Ratio] = []
    try:
        for each in value.split(",") if isinstance(value, str) else value:
            if isinstance(each, str) and re.fullmatch(_DECIMAL + "%", text := each.strip()):
                float(text[:-1])  # The pattern allows no digits at all.
                percent = _decimal(text[:-1]) or Ratio(0, 1)
                numbers.append(Ratio(percent.top, 100 * percent.bottom))
            else:
                numbers.append(int(each) if isinstance(each, str) else operator.index(each))
    except (TypeError, ValueError):
        return None
    sizes = [each.top if isinstance(each, Ratio) else each for each in numbers]
    sound = len(sizes) in (2, 4) and min(sizes) >= 0 and all(sizes[2:])
    return Place(*numbers) if sound else None


class Request(NamedTuple):
    """The sizes asked for, which may depend on the picture's own: each aspect at each pair."""

    pairs: list[tuple[int | Ratio | None, int | Ratio | None]]
    aspects: list[Ratio | None]  # None is the picture's own.
    enlarge: bool = True

    @classmethod
    def parse(
        cls,
        width: Lengths | None,
        height: Lengths | None,
        aspect: Aspects | None,
        size: Sizes | None = None,
        enlarge: bool = True,
    ) -> "Request":
        if size is not None:
            if any(each is not None for each in (width, height, aspect)):
                raise OptionError("a size has both sides, so it takes no width, height or aspect.")
            return cls([*map(_parse_size, _several(size))], [], enlarge)
        if width is not None and height is not None and aspect is not None:
            raise OptionError("width, height and aspect are one too many. Give two at most.")
        widths = [None] if width is None else parse_lengths(width, "width")
        heights = [None] if height is None else parse_lengths(height, "height")
        count = max(len(widths), len(heights))
        if not count or not {len(widths), len(heights)} <= {1, count}:
            raise OptionError(
                f"{len(widths)} widths and {len(heights)} heights do not pair up. "
                "Give as many of each, or just one of either."
            )
        pairs = [(widths[i % len(widths)], heights[i % len(heights)]) for i in range(count)]
        return cls(
            pairs, [] if aspect is None else [*map(_parse_aspect, _several(aspect))], enlarge
        )

    @property
    def is_empty(self) -> bool:
        return self.pairs == [(None, None)] and not self.aspects

    @property
    def is_several(self) -> bool:
        return len(self.pairs) > 1 or len(self.aspects) > 1

    @property
    def is_relative(self) -> bool:
        return any(isinstance(length, Ratio) for pair in self.pairs for length in pair)

    def sizes(self, picture: Size) -> list[Size]:
        """What each comes to for this picture.

        Unless it may be enlarged, one that is too large gives way to the largest of its shape that
        was asked for and fits, or else to the largest that would fit.
        """
        asked = self._asked(picture)

        def stand_in(shape: Ratio) -> Size:
            alike = [(size, other) for size, other in asked if shape.is_near(other)]
            allowed = _size(picture, None, None, min(alike)[1])
            return max((size for size, _ in alike if picture.holds(size)), default=allowed)

        return [
            size if self.enlarge or picture.holds(size) else stand_in(shape)
            for size, shape in asked
        ]

    def notes(self, picture: Size, size: Size, *, padded: bool) -> list[str]:
        """What to say of one of the sizes, if the picture is small for what was asked."""
        own = f"{picture.width}x{picture.height}"
        if self.enlarge:
            # Padding makes up the side that would have to grow more.
            growth = (min if padded else max)(map(operator.truediv, size, picture))
            return [f"enlarged past twice its size, from {own}"] * (growth > 2)
        both = zip(self._asked(picture), self.sizes(picture), strict=True)
        left_out = (asked for (asked, _), made in both if asked != made == size)
        names = ", ".join(f"{width}x{height}" for width, height in dict.fromkeys(left_out))
        return [f"left out {names}, as the picture is only {own}"] if names else []

    def _asked(self, picture: Size) -> list[tuple[Size, Ratio]]:
        """Each size, and the shape to keep if it is too large. One side alone asks for none."""
        aspects: list[Ratio | None] = [each or Ratio(*picture) for each in self.aspects]
        asked = []
        for aspect in aspects or [None]:
            for pair in self.pairs:
                size = _size(picture, *pair, aspect)
                asked.append((size, aspect or Ratio(*(size if all(pair) else picture))))
        return asked

    def only_size(self, picture: Size) -> Size:
        """The size, where there must be exactly one."""
        if self.is_empty:
            raise OptionError("no size was given. Give a width, a height, an aspect or a size.")
        if self.is_several:
            raise OptionError("there can be only one size here. For several, use resize_all.")
        return self.sizes(picture)[0]


def _size(
    picture: Size, wide: int | Ratio | None, high: int | Ratio | None, aspect: Ratio | None
) -> Size:
    width = wide.of(picture.width) if isinstance(wide, Ratio) else wide
    height = high.of(picture.height) if isinstance(high, Ratio) else high
    if aspect:
        across, down = aspect, Ratio(*aspect[::-1])
        if width:
            return Size(width, down.of(width))
        if height:
            return Size(across.of(height), height)
        narrower, lower = across.of(picture.height), down.of(picture.width)
        if narrower == picture.width or lower == picture.height:
            return picture  # As near as whole pixels allow, so a second run changes nothing.
        return Size(min(narrower, picture.width), min(lower, picture.height))
    return Size(width or picture.width, height or picture.height)
