import os
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

pytest.importorskip("starlette", reason="needs the extra seamcarve[studio]")
pytest.importorskip("playwright", reason="needs the extra seamcarve[test]")

from seamcarve.studio import results
from seamcarve.studio.server import running
from tests.studio.client import Client
from tests.studio.driving import Studio, chromium, find_chromium


@pytest.fixture
def address():
    with running() as started:
        yield started


@pytest.fixture
def client(address):
    return Client(address)


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("needs chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def studio(browser, address):
    """An empty studio. No page may throw, raise a dialog, or fetch from anywhere else."""
    mishaps, hosts = [], set()
    with browser.new_context(viewport={"width": 1100, "height": 700}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("dialog", lambda dialog: (mishaps.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
        yield Studio(page, address)
    assert mishaps == []
    assert hosts == {urlsplit(address).netloc}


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
def shell(tmp_path):
    """Run a command in the test's folder, with this interpreter's seamcarve."""

    def run(command):
        script = f'seamcarve() {{ "$PYTHON" -m seamcarve "$@"; }}\n{command}'
        environment = os.environ | {"PYTHON": sys.executable}
        return subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


@pytest.fixture
def endless(monkeypatch):
    """Resizing to `endless.width` gets a quarter of the way, and stays there until cancelled."""
    job = SimpleNamespace(width=77, cancelled=threading.Event())
    real = results.retarget

    def retarget(canvas, sizes, options, progress):
        try:
            while sizes[0].width == job.width:
                progress(0.25)
                os.sched_yield()
        except CancelledError:
            job.cancelled.set()
            raise
        return real(canvas, sizes, options, progress)

    monkeypatch.setattr(results, "retarget", retarget)
    yield job
    job.width = None
