"""What kernels and their callers must agree on."""

LANES = 16  # The width of the vectors in `lanes`.
WEIGHT_BITS = 12  # After the point, in a network's weights.
