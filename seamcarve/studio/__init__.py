"""Drag a picture to size and paint its masks in the browser. See docs/studio.md."""

from seamcarve.studio.server import serve

__all__ = ["serve"]
