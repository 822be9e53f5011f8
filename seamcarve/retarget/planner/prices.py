"""Every tuned number of the planner. `python -m benchmarks.quality.fit` fits the prices.

A plan has an amount of each term, and costs the sum of those amounts times their prices. The unit
is the log odds that an editor rejects it. Strain is the logarithm of a change in proportion.
"""

PRICES = {
    # Framing.
    "scene": 2.0,
    "salience": 1.0,
    "sever": 1.0,
    "clutter": 0.3,
    "off centre": 10.0,
    "off level": 6.0,
    "recomposed": 5.0,
    "eye line": 5.0,
    "kept": 0.0,
    "summit": 0.5,
    "clipped": 0.2,
    "jammed": 0.2,
    "headroom": 0.2,
    "figure cut": 0.2,
    "narrowed": 0.2,
    "head gone": 0.2,
    "face jammed": 0.2,
    "salience2": 0.2,
    "drift": 1.0,
    # Objects.
    "object lost": 2.0,
    "main lost": 1.5,
    "side cut": 1.0,
    "second cut": 0.2,
    "top cut": 1.5,
    "top lost": 2.0,
    "foot cut": 0.4,
    "recut": 0.2,
    "object crowded": 0.5,
    # Heads and faces.
    "head lost": 2.0,
    "head cut": 1.5,
    "hair cut": 0.7,
    "head crowded": 0.6,
    "face lost": 3.0,
    "face cut": 2.5,
    "eyes lost": 2.0,
    # Lettering.
    "lettering lost": 2.0,
    "lettering cut": 2.0,
    # The graded scale. The first two are stiffness times strain squared.
    "squeeze": 0.5,
    "stretch": 0.5,
    "kink": 3.0,
    "crossed": 1.0,
    # The whole.
    "shrunk": 2.0,
    # Seams.
    "search": 0.1,
    "seam scene": 0.5,
    "seam stiffness": 0.12,
    "shear": 1.0,
    "sheared lines": 3000.0,
    "splice": 6.0,
    "spoilt": 30.0,
}
# These are not fitted. They put in order what the user has asked for.
RULES = {
    "resampled": 0.05,
    "enlarged": 3.0,
    "plain pad": 0.02,
    "pad": 3.0,
    "lopsided": 8.0,
    "marked lost": 8.0,
    "marked cut": 4.0,
    "focus lost": 40.0,
    "focus cut": 4.0,
    "overstrain": 60.0,
    "bend": 2000.0,
    "protected": 1e6,
}
EVEN_ODDS = 3.5  # The cost at which the risk is a half.

# What a part is worth, from 0 to 1.
DOUBTFUL, SURE = 0.3, 0.85  # An object's mean chance of being subject.
BY_SIZE = 0.3  # An object's value is its share of the largest one's mass, to this power.
ALIVE, HEADED = 2.0, 6.0  # What being a figure, and a head, add to a cell's mass.
BYSTANDER = 0.3  # A head's value where it is not the subject's.
SMALL_HEAD = 12  # cells
HEADLINE = 0.02  # of the picture
UNFOCUSED = 0.12  # times the value of what is not under a focus
POINT = 0.03  # The radius of a focus that is a point, as a share of the longer side.
MINOR = 0.15  # What has less value than this may be strained.

# Where the eye goes: for each cell of subject, this much more for a head, and for a face.
TO_HEAD, TO_FACE = 4.0, 12.0
EYE_LINE = 0.35  # from the top

# Cuts.
GRAZE = 0.03  # To lose this share of a part is to cut it.
ROOM = 0.07  # of the result's side, around an object; twice this around a head

# Strain. No column's stiffness times its strain squared passes LIMIT, if there is another way.
LIMIT = 1.5
FLAT, TEXTURE, STRUCTURE, SLANT, SALIENT = 0.1, 20.0, 40.0, 45.0, 200.0  # Stiffness, at most.
MOST_GIVE = 11.0  # times its width, however flat it is
EASE = 0.08  # The share of a side over which the scale changes, lest a sloping horizon kink.
BESIDE_SUBJECT = 300.0  # The stiffness that a subject lends to the ground beside it.
# In grey levels: the slope of a flat area's grain, and the slope and the step between cells that
# count for half.
GRAIN, HALF_DETAIL, HALF_STEP = 0.35, 3.0, 14.0
FEW_LINES = 0.15  # of a cell

# Seams.
STEERING = 0.7  # Grey levels that the search is charged for each unit of stiffness.
SMOOTH_JOIN, BUSY_JOIN = 6, 100  # The step, in grey levels, that half shows in such ground.
WEAR = 2.0  # times stiffness, more for ground that seams have wholly strained
