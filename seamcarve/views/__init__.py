"""Pictures of the search, as arrays. Each function takes an image as `seamcarve.resize` does."""

from seamcarve.views.arrays import (
    cost,
    energy,
    overlay,
    probability,
    seams,
    steps,
    subject,
    trellis,
)

__all__ = ["cost", "energy", "overlay", "probability", "seams", "steps", "subject", "trellis"]
