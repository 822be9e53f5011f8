"""Every tuned number of the planner. `python -m benchmarks.quality.fit` fits the prices.

A plan has an amount of each term, and costs the sum of those amounts times their prices. The unit
is the log odds that an editor rejects it. Strain is the logarithm of a change in proportion.
"""

PRICES = {
    # Framing.
    "scene": 2.0,  # for all of its detail
    "doubt": 1.0,  # for the critic's log odds, over BEYOND_DOUBT
    "taste": 0.8,  # and under it, where they count for ever less
    # Objects. These and the rest are times the value of the part.
    "object lost": 2.0,
    "object gone": 4.5,  # wholly, where there are few
    "worst cut": 0.35,  # through one that the picture's own borders leave whole
    "jammed": 0.59,  # for one that is whole, but against a border
    # Faces.
    "face cut": 3.0,
    "eyes lost": 6.0,  # for a face that is cut from above, or more on one side
    # Lettering.
    "lettering lost": 5.2,
    "lettering cut": 1.5,
    # The graded scale.
    "strain": 0.18,  # for stiffness times strain squared
    # Seams.
    "search": 1.45,  # for any at all
    "sheared lines": 730.0,  # for their area times the slope that they are given
    "splice": 4.2,  # for a join that shows from one end of the picture to the other
    "spoilt": 5.5,  # for all of a part
}
# These are not fitted. They put in order what the user has asked for.
RULES = {
    "resampled": 0.1,
    "enlarged": 3.0,
    "shrunk": 0.3,
    "plain pad": 0.02,
    "pad": 3.0,
    "lopsided": 8.0,
    "preference": 50.0,
    "marked lost": 8.0,
    "marked cut": 4.0,
    "focus lost": 40.0,
    "focus cut": 4.0,
    "overstrain": 60.0,
    "bend": 2000.0,
    "protected": 1e6,
}
BEYOND_DOUBT = -2.5
PADDED = 0.02  # times the critic's say in the scale, where the picture may be padded
EVEN_ODDS = 2.5  # The cost at which the risk is a half. Under the fitted one, to miss fewer.

# What a part is worth, from 0 to 1.
DOUBTFUL, SURE = 0.15, 0.85  # An object's mean chance of being subject.
PRINTED = 0.9  # What lettering takes from a cell's mass.
MERE_FIGURE = 0.5  # The chance that a figure counts for, where the subject's is less.
BY_SIZE = 0.1  # An object's value is its share of the largest one's mass, to this power.
HEADED = 6.0  # What a head adds to a cell's mass.
BYSTANDER = 0.3  # A head's value where it is not the subject's.
SMALL_HEAD = 12  # cells
HEADLINE, BY_PRINT = 0.04, 1.5  # Lettering's value is its area over this share, to this power.
ON_SUBJECT = 0.5  # What lettering loses by being printed on the subject.
UNFOCUSED = 0.12  # times the value of what is not under a focus
CARRIED = 0.5  # The same, for a head on the object that is.
POINT = 0.03  # The radius of a focus that is a point, as a share of the longer side.
MAIN = 0.5  # The least value of an object that `strict` and `pad` defend.
MISSED = 0.35  # They keep one of this value too, such as a far figure, though it may be cut.
MINOR = 0.15  # What has less value than this may be strained.

# The scene.
DULL = 0.15  # The interest of flat ground, where full detail has 2.
EMPTY = 0.6  # A scene whose mean interest is under this has less to lose.

# Cuts.
GRAZE = 0.03  # To lose this share of a part is to cut it.
ROOM = 0.07  # of the result's side, around a part

# Strain. No column's stiffness times its strain squared passes LIMIT, if there is another way.
LIMIT = 6.0
TENSIONS = 0, 0.2, 0.4, 0.7, 1  # The shares of that limit that are tried.
FLAT, TEXTURE, STRUCTURE, SLANT, SALIENT = 0.1, 20.0, 40.0, 45.0, 200.0  # Stiffness, at most.
MOST_GIVE = 11.0  # times its width, however flat it is
EASE = 0.08  # The share of a side over which the scale changes, lest a sloping horizon kink.
# The stiffness that a subject lends to the ground beside it, and the most as a multiple of the
# slackest column's, since flat ground hides any step.
BESIDE_SUBJECT, BESIDE_FLAT = 300.0, 1000.0
# In grey levels: the slope of a flat area's grain, and the slope and the step between cells that
# count for half.
GRAIN, HALF_DETAIL, HALF_STEP = 0.35, 3.0, 14.0
SMOOTH = 0.1  # The least grain, where a photo's is 1.
PLAIN = 1.0  # The stiffness under which ground may be continued as padding.
FEW_LINES = 0.15  # of a cell

# Seams.
# Grey levels that the search is charged for each unit of stiffness, and at most, so that an object
# is always the last to be taken.
STEERING, MOST_FOR_GROUND = 0.7, 100
SMOOTH_JOIN, BUSY_JOIN = 6, 100  # The step, in grey levels, that half shows in such ground.
MOST_SEAMS = 0.5  # of a side
WORST_SEAMS = 2.8  # What they may cost at most, however bad a crop would be.
MISLED = 0.5  # Real seams are given up if they cost this much more than none.
STEADY = 0.03  # The step between the shapes at which seams are decided on.
WEAR = 2.0  # times stiffness, more for ground that seams have wholly strained

# Bars. In grey levels: how far one's pixels stray on the whole, and beside a JPEG's ringing edge;
# how far the picture's are from it; and the lightest black.
EVEN, RINGING, APART, BLACK = 2.5, 9, 20, 24
THICKEST_BAR, THICKEST_FRAME = 0.4, 0.1  # of a side
BAR_EDGE, BLACK_EDGE = 0.75, 0.3  # The share of its edge along which the picture must differ.
