"""The numbers that kernels and their wrappers must agree on. This module needs no Numba."""

WHITE = 4080  # Luma has 12 bits: an 8-bit level is exactly 16 of these.
LUMA_WEIGHTS = (2125, 7154, 721)  # scikit-image's, in ten-thousandths
LANES = 16
TREES = 8  # Rows whose seams are numbered together.
BAND = 16  # Rows that are updated together.

# A cell of the cost table is cost * 4 + backpointer (0 left, 1 up, 2 right), so that one minimum
# finds both, and a tie goes to the left. The search holds luma and weight times 4 to match.
POINTER_BITS = 2
LOW_BITS = (1 << POINTER_BITS) - 1

# That leaves the low bits of the luma free, and masks ride there: a plane of their own would make
# the search half as slow again.
DOOMED = 1
PROTECTED = 3  # With both marks, a pixel is protected.

# In the order of leaving, for pixels that no seam took.
KEPT = 0xFFFE
SHIELDED = 0xFFFF

# A soft cost that no seam can pay. Unlike inf, it can be taken from itself.
UNREACHABLE = 1e150

# What the HMM's sweep can keep: nothing; each step's weights, packed, summing to 1, or as unscaled
# logarithms; or those from before the step's observation.
NOTHING, PACKED, PLAIN, LOGS, PRIOR_LOGS = range(5)
FEW_STATES = 4  # Up to this many, vectors do not pay.
