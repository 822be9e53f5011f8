"""Use the studio as a person would. The benchmark and the screenshot do so too."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

# Long enough for the kernels to compile on a busy machine.
PATIENCE_MS = 120_000


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextlib.contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        with contextlib.closing(browser):
            yield browser


class Studio:
    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address)
        self.settle()

    def settle(self):
        self.page.locator("main[aria-busy=false]").wait_for()

    def open(self, file):
        self.page.locator("#file").set_input_files(file)
        self.settle()

    def choose(self, name, group="Tool"):
        self.page.get_by_role("radiogroup", name=group).get_by_label(name).check()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def type(self, side, text):
        self.page.locator(f"#{side}").fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def point(self, across, down):
        """Where on the screen a place in the picture is, given as fractions of its sides."""
        box = self.page.locator("#frame").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    @contextlib.contextmanager
    def holding(self, *places):
        """Press at the first place and move through the rest. The block runs before letting go."""
        first, *rest = (self.point(*place) for place in places)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=3)
        yield
        self.page.mouse.up()

    def drag(self, *places):
        with self.holding(*places):
            pass
        self.settle()

    def paint(self, brush, *places):
        self.choose(brush)
        self.drag(*places)

    def save(self, folder, button="#download"):
        with self.page.expect_download() as started:
            self.page.locator(button).click()
        path = Path(folder, started.value.suggested_filename)
        started.value.save_as(path)
        return path

    @property
    def size(self):
        return tuple(int(self.page.input_value(f"#{side}")) for side in ("width", "height"))

    @property
    def command(self):
        return self.page.text_content("#command")
