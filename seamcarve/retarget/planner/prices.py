"""The planner's prices. A price of 1 is about where a user would reject a result.

Strain is the logarithm of a change in proportion. Lengths are shares of a side, and areas are
shares of the picture. An object's value is 1 for the main one, and less for the others.
"""

# Cropping.
SCENE = 1.1  # for a quarter of the scene; less where the shape changes more, and a crop is due
DROP = 2.0  # for the first of the area of an object of value 1; five times as much for all of it
CUT = 2.6  # for cutting through the thick of such an object, and half that where it is thin
AT_BORDER = 0.3  # times CUT, on a side where the picture's own border has cut it already
ABOVE = 0.5  # times CUT, more for a cut from above
TOP = 12.0  # how many times more the very top of an upright object weighs than its foot
HEAD_CUT = 4.0  # for cutting through a head, and for losing about half of the heads
LETTERING_CUT = 7.0  # for cutting through lettering
CROWDING = 0.25  # for an object that is put right at a border, and twice that for a head
ROOM = 0.07  # the length from the border at which that falls to nothing; twice this for a head

# Stiffness: what a strain of 1 costs, in an area of 1 that is all like this.
FLAT = 0.004  # nothing but grain
TEXTURE = 0.35  # fine detail
STRUCTURE = 1.6  # edges that show from afar
SLANTED_LINES = 1.8  # as many as a cell can have
BUSIEST = 2.0  # the most that those three come to
IMPORTANCE = 5.0  # an importance of 1

# The graded scale.
SMEAR = 3.0  # Strain costs its square, and this times its fourth power.
CRUSH = 2.5  # A hard squeeze hides what it mars, so it costs at most this times its strain.
KINK = 1.6  # for a change of strain by 1 from a column to the next, across slanted lines
BEND = 40.0  # for a strain of 1 in an object of value 1; in proportion, so that it stays rigid

# Seams.
SEAM = 1.1  # times stiffness, for the area that they take
SEAM_SCENE = 0.25  # for all of the scene
DOUBLING = 4.5  # times those two, for seams that are added
SHEAR = 10.0  # times stiffness, for a slope of 1 in what was upright
LINES = 150.0  # what a straight line adds to the stiffness for that
SPLICE = 2.4  # for a join that shows from one end of the picture to the other
WEAR = 2.0  # times stiffness, more for ground that seams have wholly strained

# The whole.
SEARCH = 0.01  # for starting a search, and again for each 500 seams through each megapixel,
LONGEST_SEARCH = 0.12  # up to this, so that no object is dropped to save time
RESAMPLE = 0.05  # for changing the subject's scale from its natural one at all
RESIZE = 0.5  # for the logarithm of that change, squared; twice this for a smaller subject
OFF_CENTRE = 3.0  # for the subject's distance from where it belongs, squared
PLAIN_PAD = 0.01  # for a length of 1 that continues a plain ground
PAD = 1.0  # for a length of 1 of the padding that `pad` allows
