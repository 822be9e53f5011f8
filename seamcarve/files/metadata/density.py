"""Pixels per metre, as PNG and BMP state them, and per inch."""

_INCH = 0.0254


def per_metre(dpi: tuple[float, float]) -> list[int]:
    return [min(round(value / _INCH), 0x7FFFFFFF) for value in dpi]


def per_inch(x: int, y: int) -> tuple[float, float] | None:
    return (_per_inch(x), _per_inch(y)) if x > 0 and y > 0 else None


def _per_inch(count: int) -> float:
    """A whole number, if that is what was rounded to give `count`."""
    whole = round(count * _INCH)
    return whole if abs(whole / _INCH - count) < 1 else count * _INCH
