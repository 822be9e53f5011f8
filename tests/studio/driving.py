"""Use the studio as a person would. The benchmark and the screenshot do so too."""

import contextlib
import json
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

# Long enough for the kernels to compile on a busy machine.
PATIENCE_MS = 120_000
_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}


def find_browser(name):
    return next(filter(None, map(shutil.which, _PROGRAMS[name])), None)


@contextlib.contextmanager
def launched(name="chromium"):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as downloads:
        settings = {"executable_path": find_browser(name), "downloads_path": downloads}
        if name == "firefox":
            # This channel drives an ordinary build, over WebDriver BiDi.
            browser = playwright.firefox.launch(channel="moz-firefox", **settings)
        else:
            browser = playwright.chromium.launch(
                args=["--disable-gpu", "--disable-quic"], **settings
            )
        browser.downloads = Path(downloads)
        with contextlib.closing(browser):
            yield browser


class Studio:
    frame = "#frame"  # What `point` refers to.

    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        self._downloads = []
        page.on("download", lambda download: self._downloads.append(download))
        page.goto(address)
        self.settle()

    def settle(self):
        self.page.locator("main[aria-busy=false]").wait_for()

    def open(self, file):
        self.page.locator("#file").set_input_files(file)
        self.settle()

    def give(self, gesture, file, name):
        """By "drop" or "paste"."""
        self.page.evaluate(
            """([gesture, bytes, name]) => {
              const held = new DataTransfer();
              held.items.add(new File([Uint8Array.from(bytes)], name));
              const holder = gesture === "drop" ? "dataTransfer" : "clipboardData";
              dispatchEvent(Object.assign(new Event(gesture), { [holder]: held }));
            }""",
            [gesture, list(file.read_bytes()), name],
        )
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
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
        box = self.page.locator(self.frame).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    @contextlib.contextmanager
    def holding(self, *places, button="left"):
        """Press at the first place and move through the rest. The block runs before letting go."""
        first, *rest = (self.point(*place) for place in places)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for point in rest:
            self.page.mouse.move(*point, steps=3)
        yield
        self.page.mouse.up(button=button)

    def drag(self, *places, button="left"):
        with self.holding(*places, button=button):
            pass
        self.settle()

    def paint(self, brush, *places):
        self.choose(brush)
        self.drag(*places)

    def save(self, folder, button="#download"):
        self.page.locator(button).click()
        return self.collect(folder)

    def collect(self, folder):
        """Wait for the next file that the browser downloads, and move it to a folder."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (download := self._next_download()):
            assert time.monotonic() < deadline, f"nothing was downloaded. {self.error}"
            self.page.wait_for_timeout(10)
        path, name = download
        Path(folder).mkdir(exist_ok=True)
        return shutil.move(path, Path(folder, name))

    def _next_download(self):
        browser = self.page.context.browser
        if browser.browser_type.name == "chromium":
            download = self._downloads and self._downloads.pop(0)
            return download and (download.path(), download.suggested_filename)
        # Playwright does not hear of Firefox's, which keep their names and are empty until whole.
        paths = sorted(browser.downloads.iterdir())
        with contextlib.suppress(FileNotFoundError):  # It renames a file of its own first.
            if paths and all(path.suffix != ".part" for path in paths) and paths[0].stat().st_size:
                return paths[0], paths[0].name
        return None

    @property
    def size(self):
        return tuple(int(self.page.input_value(f"#{side}")) for side in ("width", "height"))

    @property
    def error(self):
        return self.page.text_content("#error span")

    @property
    def command(self):
        return self.page.text_content("#command")


class Review(Studio):
    frame = "#rows li:first-child .target"

    def row(self, name):
        """The selector of a photo's row, which `point` then refers to."""
        row = f"#rows li:has(bdi:text-is({json.dumps(name)}))"
        self.frame = f"{row} .target"
        return row

    def measure(self):
        """Wait for every risk."""
        expect(self.page.locator("#facts")).not_to_contain_text("to measure")
        self.settle()

    @property
    def names(self):
        return self.page.locator("#rows bdi").all_text_contents()
