"""The numbers that the recurrences and their wrappers agree on."""

# What the HMM's sweep can keep: nothing; each step's weights, packed, summing to 1, or as unscaled
# logarithms; or those from before the step's observation.
NOTHING, PACKED, PLAIN, LOGS, PRIOR_LOGS = range(5)
FEW_STATES = 4  # Up to this many, vectors do not pay.
