"""What the user has asked of a picture. Each request carries all of it."""

import functools
import json
from collections.abc import Hashable
from dataclasses import dataclass

from seamcarve.base.errors import OptionError, SeamcarveError, about
from seamcarve.base.limits import check_size
from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.image.pixels import Array
from seamcarve.studio.store import Opened, PictureStore
from seamcarve.studio.strokes import Stroke, painted

# A mask option could be a path, so no request may set one.
_SETTINGS = ("width", "height", "aspect", "method", "energy")


@dataclass(frozen=True, eq=False)
class Edit:
    picture: Opened
    options: Options
    size: Size
    strokes: tuple[Stroke, ...]

    @classmethod
    def parse(cls, body: bytes, store: PictureStore) -> "Edit":
        try:
            sent = json.loads(body)
            picture = store.find(sent["picture"])
            strokes = tuple(map(Stroke.parse, sent.get("strokes", ())))
            settings = {name: sent[name] for name in _SETTINGS if name in sent}
            if not all(isinstance(value, str | int) for value in settings.values()):
                raise TypeError("a setting is a word or a whole number")
            options = Options(**settings)
        except SeamcarveError:
            raise
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise OptionError("the request makes no sense. Reload the page.") from error
        source, request = picture.source, options.request
        size = source.size if request.is_empty else request.only_size(source.size)
        with about(source.path):
            check_size(*size, options.max_pixels, frames=source.header.frames, what="the result")
        return cls(picture, options, size, strokes)

    @functools.cached_property
    def masks(self) -> dict[str, Array]:
        return painted(self.strokes, self.picture.source.size)

    @property
    def removal_key(self) -> Hashable:
        """All that the picture depends on before it is resized."""
        return self.strokes, self.options.energy
