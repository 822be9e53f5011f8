"""The page that `view steps -o NAME.html` writes, in a browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.pictures import noise
from tests.studio.looking import read


@pytest.fixture
def slider(context, cli, here):
    def show(pixels, size):
        Image.fromarray(pixels).save("in.png")
        assert cli(f"view steps in.png {size} -o page.html").status == 0
        page = context.new_page()
        page.goto((here / "page.html").as_uri())
        expect(page.locator("output")).to_contain_text("px")
        return page

    return show


@pytest.mark.parametrize(("size", "end"), [("--width 280", "280"), ("--height 940", "940")])
def test_an_upright_photo_fits_the_window_at_one_scale(slider, size, end):
    page = slider(noise(900, 300), size)
    canvas, scales = page.locator("canvas"), []
    for _ in range(2):
        expect(canvas).to_be_in_viewport(ratio=0.999)
        box = canvas.bounding_box()
        scales += [box[side] / int(canvas.get_attribute(side)) for side in ("width", "height")]
        page.get_by_role("slider").fill(end)
    assert scales == pytest.approx([scales[0]] * 4, rel=0.01)
    assert scales[0] > 0.5


def test_transparency_is_a_light_checkerboard_on_a_dark_page(slider):
    page = slider(np.zeros((64, 64, 4), np.uint8), "--width 60")
    page.add_style_tag(content=":root { color-scheme: dark; }")
    shades = np.unique(read(io.BytesIO(page.locator("canvas").screenshot()), "L")[2:-2, 2:-2])
    assert len(shades) > 1
    assert shades.min() > 150
