"""Strokes as masks."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from seamcarve.base.sizes import Size
from seamcarve.studio.paint import Painting, Stroke

SIZE = Size(14, 11)
places = st.floats(-6, 20).map(lambda value: round(value, 1))
points = st.lists(st.tuples(places, places), min_size=1, max_size=3).map(tuple)
strokes = st.builds(Stroke, st.integers(0, 2), st.floats(0.75, 6), points)


@given(strokes)
def test_a_stroke_marks_the_pixels_within_its_radius(stroke):
    ends = np.array(stroke.points) @ [1, 1j]
    path = np.interp(np.linspace(0, len(ends) - 1, 2001), np.arange(len(ends)), ends)
    rows, columns = np.indices(SIZE.shape) + 0.5
    distance = np.abs((columns + 1j * rows)[..., None] - path).min(axis=2)
    masks = Painting.of((stroke._replace(label=1),), SIZE).masks
    marked = masks.get("protect", np.zeros(SIZE.shape, bool))
    assert marked[distance < stroke.radius - 0.01].all()
    assert not marked[distance > stroke.radius + 0.01].any()


@given(*[st.lists(strokes, max_size=3).map(tuple)] * 3)
def test_painting_on_from_an_earlier_painting_changes_nothing(common, undone, new):
    earlier = Painting.of(common + undone, SIZE)
    np.testing.assert_equal(
        Painting.of(common + new, SIZE, earlier).masks, Painting.of(common + new, SIZE).masks
    )
