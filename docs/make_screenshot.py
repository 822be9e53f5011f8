"""Make pictures/studio.png. From the top of the repository: python -m docs.make_screenshot"""

import io
from pathlib import Path

from PIL import Image

from seamcarve.studio.server import running
from tests.studio.driving import Studio, launched

DOCS = Path(__file__).parent


def main() -> None:
    with running() as address, launched() as browser:
        studio = Studio(browser.new_page(viewport={"width": 1280, "height": 770}), address)
        studio.open(DOCS.parent / "sample_images" / "rocket.jpg")
        studio.press("1:1")
        studio.paint("Protect", (0.503, 0.32), (0.503, 0.95))
        studio.page.get_by_label("Brush size").fill("28")
        tip = 0.315, 0.3
        studio.paint("Remove", tip, (0.265, 0.99), (0.33, 0.99), tip, (0.297, 0.99))
        studio.page.mouse.move(0, 0)
        shot = studio.page.screenshot()
    Image.open(io.BytesIO(shot)).save(DOCS / "pictures" / "studio.png", optimize=True)


if __name__ == "__main__":
    main()
