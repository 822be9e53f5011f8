from seamcarve.base.sizes import Box, Size
from seamcarve.image.padding import Pad
from seamcarve.image.steps import Crop, Scale
from seamcarve.studio.tally import tally


def test_a_crop_of_a_smaller_copy_counts_in_the_originals_pixels_and_padding_in_the_results():
    steps = [
        Scale(Size(2000, 1000), Size(1000, 500)),
        Crop(Size(1000, 500), Box(100, 0, 800, 500)),
        Scale(Size(800, 500), Size(400, 250)),
        Pad(Box(0, 75, 400, 250), Size(400, 400)),
    ]
    assert tally(steps).replace("\N{MINUS SIGN}", "-").splitlines() == [
        "Width: 2000 - 400 cropped - 1200 scaled = 400",
        "Height: 1000 - 750 scaled + 150 padded = 400",
    ]
