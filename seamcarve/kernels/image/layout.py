"""The scale of luma."""

WHITE = 4080  # Luma has 12 bits: an 8-bit level is exactly 16 of these.
LUMA_WEIGHTS = (2125, 7154, 721)  # scikit-image's, in ten-thousandths
