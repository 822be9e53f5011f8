"""Size and paint a picture in the browser, or review many. See docs/reference/studio.md."""

from seamcarve.studio.review import Album
from seamcarve.studio.server import serve

__all__ = ["Album", "serve"]
