"""The default on real pictures. The boxes, of what a user would miss, are model-labelled."""

import numpy as np
import pytest

from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.methods import retarget
from tests.pictures import load

HEADLINE, BUTTON, WOMAN = (32, 48, 408, 44), (32, 382, 198, 58), (372, 80, 100, 130)
WALKER, CASTLE = (75, 458, 14, 46), (515, 30, 285, 480)
# Where the ground would have to streak, a subject stays whole only by padding.
CASES = [
    ("castle", {"aspect": "1:1"}, [WALKER, CASTLE]),
    ("castle", {"aspect": "4:5", "pad": "blur", "strict": True}, [WALKER, CASTLE]),
    ("castle", {"width": 400, "protect_box": WALKER}, [WALKER, CASTLE]),
    ("beach", {"aspect": "4:5"}, [(126, 50, 14, 60), (170, 130, 12, 8), (303, 212, 30, 18)]),
    ("elephant", {"aspect": "16:9", "height": 700, "pad": "blur"}, [(200, 230, 200, 380)]),
    ("dolphin", {"aspect": "16:9"}, [(72, 20, 114, 80)]),
    ("64743063", {"aspect": "3:1", "pad": "blur"}, [(120, 135, 140, 355)]),
    ("banner", {"aspect": "4:5", "pad": "blur"}, [HEADLINE, BUTTON, WOMAN]),
    (
        "banner",
        {"width": 426, "height": 240, "protect_box": (30, 380, 200, 60)},
        [HEADLINE, BUTTON, WOMAN],
    ),
    ("screenshot", {"aspect": "1:1"}, [(25, 140, 820, 360)]),
]


@pytest.mark.parametrize(("name", "keywords", "boxes"), CASES, ids=[case[0] for case in CASES])
def test_what_matters_stays_whole_and_in_shape(shared, name, keywords, boxes):
    picture, options = load(shared / "gallery" / f"{name}.jpg"), Options(**keywords)
    canvas = Canvas.of(Raster([picture]), options)
    (result,) = retarget(canvas, options.request.sizes(canvas.size), options)
    rows, columns = (result.carry(places + 1) - 1 for places in np.indices(picture.shape[:2]))
    for x, y, width, height in boxes:
        inside = (columns >= x) & (columns < x + width) & (rows >= y) & (rows < y + height)
        assert np.ptp(columns[inside]) >= width - 5
        assert np.ptp(rows[inside]) >= height - 5
        across, down = (np.median(inside.sum(a)[inside.any(a)]) for a in (1, 0))
        assert across / down == pytest.approx(width / height, rel=0.03 + 1 / min(across, down))
