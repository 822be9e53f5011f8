"""The numbers that the search's kernels and their wrappers agree on."""

TREES = 8  # Rows whose seams are numbered together.
BAND = 24  # Rows that are updated together.
MARGIN = 2 * BAND  # Columns past each border that a band's window may reach.
LEAST_INT16, MOST_UINT16 = -(1 << 15), (1 << 16) - 1
NO_RUN = 1 << 30  # Where the runs after a band's last begin.

# In the plane of weights, for pixels that a mask marks. With both marks, a pixel is protected.
REMOVE_MARK = -1
PROTECTED_MARK = -2

# What the threads of a search share: the round, how many halves have been finished, and for each
# half, how many times it has been taken.
ROUND, FINISHED, TAKEN = 0, 1, 2

# In the order of leaving, for pixels that no seam took.
KEPT_RANK = 0xFFFE
PROTECTED_RANK = 0xFFFF

# A soft cost that no seam can pay. Unlike inf, it can be taken from itself.
UNREACHABLE = 1e150
