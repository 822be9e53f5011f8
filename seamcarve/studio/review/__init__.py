"""Show many photos in all their shapes, and keep a focus for each. See docs/reference/studio.md."""

from seamcarve.studio.review.album import Album
from seamcarve.studio.review.routes import ReviewRoutes

__all__ = ["Album", "ReviewRoutes"]
