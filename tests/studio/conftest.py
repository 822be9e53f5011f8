import contextlib
import os
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

pytest.importorskip("starlette", reason="needs the extra seamcarve[studio]")
pytest.importorskip("playwright", reason="needs the extra seamcarve[test]")

from seamcarve.cli import run
from seamcarve.retarget import methods
from seamcarve.studio.server import running
from tests.studio.client import Client
from tests.studio.driving import Studio, find_browser, launched


@pytest.fixture
def address():
    with running() as started:
        yield started


@pytest.fixture
def client(address):
    return Client(address)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    if not find_browser(request.param):
        pytest.skip(f"needs {request.param} on the PATH")
    with launched(request.param) as started:
        yield started


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 1100, "height": 700}) as made:
        yield made


@pytest.fixture
def new_tab(context):
    """Opens the studio at an address. No page may throw, or fetch from anywhere else."""
    mishaps = []

    def open_tab(address, kind=Studio):
        def check(request):
            if urlsplit(request.url.removeprefix("blob:")).netloc != urlsplit(address).netloc:
                mishaps.append(request.url)

        def answer(dialog):
            if dialog.type != "beforeunload":
                mishaps.append(dialog)
            dialog.accept()

        page = context.new_page()
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("dialog", answer)
        page.on("request", check)
        return kind(page, address)

    yield open_tab
    assert mishaps == []


@pytest.fixture
def studio(address, new_tab):
    """An empty one."""
    return new_tab(address)


@pytest.fixture
def photo(samples, tmp_path):
    """A 240x160 JPEG with metadata, and a magenta block in the middle of its left half."""
    pixels = np.array(Image.open(samples / "coffee.jpg").resize((240, 160)))
    pixels[72:88, 56:64] = 255, 0, 255
    exif = Image.Exif()
    exif[0x013B] = "A. Photographer"
    Image.fromarray(pixels).save(path := tmp_path / "photo.jpg", exif=exif, quality=95)
    return path


@pytest.fixture
def other(samples, tmp_path):
    small = Image.open(samples / "rocket.jpg").resize((180, 120))
    small.save(path := tmp_path / "other.png", icc_profile=None)
    return path


@pytest.fixture
def folder(photo, other, here):
    """photos/a.png, with the magenta block, and photos/b.png, in the working folder."""
    (made := here / "photos").mkdir()
    Image.open(photo).save(made / "a.png")
    other.rename(made / "b.png")
    photo.unlink()
    return made


@pytest.fixture
def reviewing():
    """Start a review of what `seamcarve studio` is given, and return its address."""
    with contextlib.ExitStack() as stack:

        def start(words, *more):
            with mock.patch("seamcarve.studio.serve") as serve:
                assert run(["studio", *words.split(), *more]) == 0
            return stack.enter_context(running(*serve.call_args.args))

        yield start


@pytest.fixture
def shell(tmp_path):
    """Run a command in the test's folder, with this interpreter's seamcarve."""

    def run_in_bash(command):
        script = f'seamcarve() {{ "$PYTHON" -m seamcarve "$@"; }}\n{command}'
        environment = os.environ | {"PYTHON": sys.executable}
        return subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run_in_bash


@pytest.fixture
def endless(monkeypatch):
    """Resizing to `endless.width` gets a quarter of the way, and stays while that is its value."""
    job = SimpleNamespace(width=77, cancelled=threading.Event())
    real = methods.retarget

    def retarget(canvas, sizes, options, progress):
        try:
            while sizes[0].width == job.width:
                progress(0.25)
                threading.Event().wait(0.005)
        except CancelledError:
            job.cancelled.set()
            raise
        return real(canvas, sizes, options, progress)

    monkeypatch.setattr(methods, "retarget", retarget)
    yield job
    job.width = None
