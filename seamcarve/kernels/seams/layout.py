"""The numbers that the search's kernels and their wrappers agree on."""

TREES = 8  # Rows whose seams are numbered together.
BAND = 16  # Rows that are updated together.

# A cell of the cost table is cost * 4 + backpointer (0 left, 1 up, 2 right), so that one minimum
# finds both, and a tie goes to the left. The search holds luma and weight times 4 to match.
POINTER_BITS = 2
LOW_BITS = (1 << POINTER_BITS) - 1

# That leaves the low bits of the luma free, and masks ride there: a plane of their own would make
# the search half as slow again.
REMOVE_MARK = 1
PROTECTED_MARK = 3  # With both marks, a pixel is protected.

# In the order of leaving, for pixels that no seam took.
KEPT_RANK = 0xFFFE
PROTECTED_RANK = 0xFFFF

# A soft cost that no seam can pay. Unlike inf, it can be taken from itself.
UNREACHABLE = 1e150
