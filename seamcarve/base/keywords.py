"""Which of the `Options` a public function takes, as its `**options: Unpack[Group]`.

Type checkers and editors expand that by themselves, and `spelt_out` does so at run time.
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypedDict, TypeVar, cast, get_args

from seamcarve.base import options, sizes

Function = TypeVar("Function", bound=Callable[..., Any])


class Search(TypedDict, total=False):
    energy: options.Energy
    rigidity: float
    protect: options.Masks
    protect_box: options.Boxes
    weight: options.Masks
    max_pixels: int


class _Framing(TypedDict, total=False):
    width: sizes.Lengths | None
    height: sizes.Lengths | None
    enlarge: bool
    method: options.Method
    focus: options.Focus | None
    height_first: bool
    crop: bool
    pad: options.Padding | None
    subject: options.Masks


class _Encoding(TypedDict, total=False):
    quality: int | None
    subsampling: options.Subsampling | None
    progressive: bool | None
    max_bytes: int | str | None
    strip: bool
    keep_credit: bool


class Map(Search, total=False):
    direction: options.Direction | None


class View(_Framing, Map, total=False):
    aspect: sizes.AspectLike | None
    size: sizes.SizeLike | None


class Resize(_Framing, Search, total=False):
    aspect: sizes.AspectLike | None
    size: sizes.SizeLike | None
    strict: bool


class ResizeAll(_Framing, Search, total=False):
    aspect: sizes.Aspects | None
    size: sizes.Sizes | None
    strict: bool


class Remove(Map, total=False):
    box: options.Boxes
    method: options.Method
    subject: options.Masks
    shrink: bool


class ResizeFile(Resize, _Encoding, total=False):
    format: str | None


class ResizeFileAll(ResizeAll, _Encoding, total=False):
    format: str | Sequence[str] | None


class RemoveFile(Remove, _Encoding, total=False):
    format: str | None


def spelt_out(function: Function) -> Function:
    """Show the group's options in the signature, with their defaults, and refuse any other."""
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    kinds = get_args(rest.annotation)[0].__annotations__
    keywords = [
        inspect.Parameter(name, rest.KEYWORD_ONLY, default=default, annotation=kinds[name])
        for name, default in options.DEFAULTS.items()
        if name in kinds
    ]
    signature = signature.replace(parameters=[*own, *keywords])

    @functools.wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        for name in kwargs.keys() - signature.parameters.keys():
            raise TypeError(f"{checked.__qualname__}() got an unexpected keyword argument {name!r}")
        return function(*args, **kwargs)

    checked.__signature__ = signature  # type: ignore[attr-defined]
    checked.__annotations__ = function.__annotations__ | kinds
    del checked.__annotations__[rest.name]
    return cast(Function, checked)
