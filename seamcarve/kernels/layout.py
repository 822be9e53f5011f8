"""The width of the vectors in `lanes`."""

LANES = 16
