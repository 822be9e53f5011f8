"""What the user has asked of a picture, and what they may ask. Each request carries all of it."""

import functools
import json
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from seamcarve import files
from seamcarve.base.errors import OptionError, SeamcarveError
from seamcarve.base.limits import MAX_SIDE, check_size
from seamcarve.base.options import REMOVAL_METHODS, RESIZE_METHODS, Method, Options, check_choice
from seamcarve.base.paths import extension_of
from seamcarve.base.sizes import Size, parse_focus
from seamcarve.image.pixels import Array
from seamcarve.retarget.subject import model
from seamcarve.studio.paint import Paint, Painting, parse_mark
from seamcarve.studio.store import FileStore, Opened

_ASPECTS = ("1:1", "4:5", "16:9", "9:16")
_USUAL_FORMATS = ("png", "jpg", "webp", "avif", "tif", "gif")
# A mask option could be a path, so no request may set one.
_SETTINGS = ("width", "height", "aspect", "method", "energy", "pad", "subject", "focus")
_UNUSED = {"crop": ("pad",), "carve": ("pad", "subject", "focus")}  # By method.


@dataclass(frozen=True, eq=False)
class Edit:
    picture: Opened
    options: Options  # Of the resize.
    size: Size
    paint: Paint
    removal: Method
    extension: str

    @classmethod
    def parse(cls, body: bytes, store: FileStore) -> "Edit":
        try:
            sent = {name: value for name, value in json.loads(body).items() if value is not None}
            picture = store.use(sent["picture"])
            sent = _initial(picture) | sent
            paint = tuple(parse_mark(mark, store) for mark in sent["paint"])
            options = _options(sent, picture)
            check_choice("removal", sent["removal"], REMOVAL_METHODS)
            check_choice("format", sent["format"], list(_formats(picture)))
        except SeamcarveError:
            raise
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise OptionError("the request makes no sense. Undo the last change.") from error
        size, frames = options.request.only_size(picture.source.size), picture.source.header.frames
        check_size(*size, options.max_pixels, frames=frames, what="the result")
        return cls(picture, options, size, paint, sent["removal"], sent["format"])

    @functools.cached_property
    def masks(self) -> dict[str, Array]:
        picture = self.picture
        earlier = picture.cache.get("painting", (None, None))[1]
        paint = functools.partial(Painting.of, self.paint, picture.source.size, earlier)
        return picture.remember("painting", self.paint, paint).masks

    @property
    def removal_key(self) -> Hashable:
        """All that the picture depends on before it is resized."""
        return self.paint, self.removal, self.options.energy


def describe(picture: Opened) -> dict[str, Any]:
    """The picture, the choices that it allows, and the edit that leaves it as it is."""
    source = picture.source
    facts = {
        "number": picture.number,
        "name": source.path,
        "format": source.header.format.name,
        "frames": source.header.frames,
        "pages": source.header.pages,
        **source.size._asdict(),
        "maxSide": MAX_SIDE,
        "aspects": _aspects(picture),
        "formats": _formats(picture),
        "hasModel": model.is_installed(),
    }
    return {"picture": facts, **_initial(picture)}


def _initial(picture: Opened) -> dict[str, Any]:
    settings = {name: getattr(Options, name) for name in _SETTINGS} | picture.source.size._asdict()
    own = next(iter(_formats(picture)))
    return {**settings, "removal": Options.method, "format": own, "paint": []}


def _aspects(picture: Opened) -> dict[str, dict[str, int]]:
    """The size that each shape has until a side is changed."""
    return {
        aspect: Options(aspect=aspect).request.only_size(picture.source.size)._asdict()
        for aspect in _ASPECTS
    }


def _options(sent: dict[str, Any], picture: Opened) -> Options:
    sides = {side: sent[side] for side in Size._fields}
    unused = list(sides) if _aspects(picture).get(sent["aspect"]) == sides else ["aspect"]
    check_choice("method", sent["method"], RESIZE_METHODS)
    unused += _UNUSED.get(sent["method"], ())
    settings = {name: sent[name] for name in _SETTINGS if name not in unused}
    if not all(isinstance(value, str | int | None) for value in settings.values()):
        raise TypeError("a setting is a word or a whole number")
    check_choice("subject", sent["subject"] or "model", ["model"])
    if sent["focus"] is not None:
        parse_focus(sent["focus"])  # The option alone would take a path too.
    return Options(**settings)


def _formats(picture: Opened) -> dict[str, str]:
    """The names of those that can hold it, by extension. Its own is first, whatever its name."""
    header, extension = picture.source.header, extension_of(picture.source.path)
    own = extension if extension in header.format.extensions else header.format.extension
    needs = {count for count in ("frames", "pages") if getattr(header, count) > 1}
    others = [each for each in map(files.format_for, _USUAL_FORMATS) if each != header.format]
    formats = {own: header.format} | {each.extension: each for each in others}
    return {
        extension: each.name
        for extension, each in formats.items()
        if each.writable and needs <= each.holds
    }
