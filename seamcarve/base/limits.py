"""How large a picture may be, going in or coming out."""

from seamcarve.base.errors import LimitError

MAX_SIDE = 65_535
MAX_PIXELS = 250_000_000


def check_size(
    width: int, height: int, max_pixels: int, *, frames: int = 1, what: str = "the picture"
) -> None:
    """Refuse a size past the limits. Every frame's pixels count towards `max_pixels`."""
    size = f"{width}x{height}" + (f" in {frames} frames" if frames > 1 else "")
    if max(width, height) > MAX_SIDE:
        raise LimitError(f"{what} is {size}, and a side may be at most {MAX_SIDE:,} pixels.")
    if width * height * frames > max_pixels:
        raise LimitError(
            f"{what} is {size}, over the limit of {max_pixels:,} pixels. Raise --max-pixels."
        )
