"""Every weight in the planner's cost. A price of 1 is about where a user would reject a result.

Strain is the logarithm of a change in proportion. Lengths are shares of a side, and areas are
shares of the picture. An object's value is 1 for the main one, and less for the others.
"""

# Cropping.
SCENE = 2.8  # for all of the scene, where busy parts count for more than plain ones
DROP = 2.0  # for the area of an object of value 1; three times as much by the last of it
CUT = 2.0  # for cutting through such an object at all
AT_BORDER = 0.3  # times CUT, on a side where the picture's own border has cut it already
TOP = 3.5  # more for cutting an upright one from above
HEAD_CUT = 3.0  # for cutting through a head, and for losing about half of the heads
LETTERING_CUT = 4.0  # for cutting through lettering
CROWDING = 0.15  # for an object that is put right at a border, and thrice that for a head
ROOM = 0.07  # the length from the border at which that falls to nothing

# Stiffness: what a strain of 1 costs, in an area of 1 that is all like this.
FLAT = 0.004  # nothing but grain
TEXTURE = 0.35  # fine detail
STRUCTURE = 1.6  # edges that show from afar
SLANTED_LINES = 1.8  # as many as a cell can have
IMPORTANCE = 5.0  # an importance of 1

# The graded scale.
SMEAR = 3.0  # Strain costs its square, and this times its fourth power; in a stretch, twice that.
CRUSH = 4.0  # the most that a squeeze costs, for a length of 1
KINK = 0.6  # for a change of strain by 1 from a column to the next, across slanted lines
BEND = 40.0  # for a strain of 1 in an object of value 1; in proportion, so that it stays rigid

# Seams.
SEAM = 1.5  # times stiffness, for the area that they take
SEAM_SCENE = 0.25  # for all of the scene
DOUBLING = 2.0  # times those two, for seams that are added
SHEAR = 5.0  # times those two, for a slope of 1 in what was upright
LINES = 30.0  # what a straight line adds to them for a shear
SPLICE = 3.0  # for a join that shows from one end of the picture to the other
WEAR = 3.0  # times stiffness, more for ground that seams have wholly strained

# The whole.
EFFORT = 0.015  # for a search, or for resampling the subject: neither is done for a trifle
RESIZE = 0.5  # for the logarithm of the subject's scale against its natural one, squared
OFF_CENTRE = 3.0  # for the subject's distance from where it belongs, squared
PLAIN_PAD = 0.01  # for a length of 1 that continues a plain ground
PAD = 1.0  # for a length of 1 of the padding that `pad` allows
