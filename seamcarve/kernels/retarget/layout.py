"""The columns of the tables that `windows` and the planner share."""

# Of a crop at one edge: the subject lost, what is cut through, and the share of the scene lost.
LOSS, CUT, SCENE = range(3)
# Of an anchor: an edge, the least and the most place where it belongs in the result, from 0 to 1,
# and the price of its distance from there, squared.
EDGE, LEAST, MOST, PRICE = range(4)
# Of a window: its cost, the part of that for strain, its edges, and its tension's fractional index.
COST, STRAIN, START, END, TENSION = range(5)
