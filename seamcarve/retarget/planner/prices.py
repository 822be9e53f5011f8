"""Every weight in the planner's cost. The unit is the loss of a whole scene that has no subject.

Strain is the logarithm of a change in proportion. Lengths are shares of the picture's side.
"""

# What is cropped away. An object's value is 1 for the main one, and less for the others.
DROP = 3.0  # for an object of value 1, times the share of it that is lost
CUT = 1.0  # more for cutting through it at all
TOP = 2.0  # times those two, from above: feet go before heads
AT_BORDER = 0.3  # times CUT, on a side where the picture's own border has cut it already
HEAD_CUT = 3.0  # for cutting through a head, and as much again for losing all of them
LETTERING_CUT = 2.0  # for cutting through lettering
CROWDING = 0.15  # for an object of value 1 right at a new border
ROOM = 0.06  # the length from an object at which that falls to nothing

# Stiffness: what a strain of 1 would cost, if the whole picture were like this.
FLAT = 0.004
TEXTURE = 0.35  # fine detail
STRUCTURE = 1.6  # edges that show from afar
IMPORTANCE = 5.0  # an importance of 1, outside any object
SLANTED_LINES = 6.0
SIZE = 0.2
SEARCH = 0.01
CRUSH = 4
DENSE = 0.15
LINES = 30
KINK = 10
EASE = 0.08
GROW = 2
AGAIN = 3
SMEAR = 3.0  # Strain costs its square, and this times its fourth power. Stretching, twice that.
BEND = 40.0  # for each unit of strain in an object of value 1; from the first, so it stays rigid

# Seams, which cost this times the stiffness of what they pass through.
SEAM = 1.5  # for the share of the picture that they take, or double
SHEAR = 4  # for each pixel that a row slides past the next
SEAM_SCENE = 0.25  # and times the share of the scene that they take

# The whole.
RESCALE = 0.02
RESIZE = 0.5  # for each unit of the subject's log scale, squared, away from the natural one
OFF_CENTRE = 1.5  # for the subject's distance from where it belongs, squared
PLAIN_PAD = 0.01  # for the share of the result that continues a plain ground
PAD = 1.0  # the same for the padding that --pad allows
