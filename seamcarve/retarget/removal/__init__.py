"""Take an object out of a picture."""

from seamcarve.retarget.removal.carving import remove

__all__ = ["remove"]
