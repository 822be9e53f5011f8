"""Take an object out of a picture, by seams or by filling. See docs/internals/removal.md."""

from seamcarve.retarget.removal.methods import remove

__all__ = ["remove"]
