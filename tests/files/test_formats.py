import io
import subprocess
import sys

import pytest

from seamcarve.base.errors import OptionError
from seamcarve.files import EXTENSIONS, UNREAD_EXTENSIONS, format_for, probe
from tests.files.pictures import noise, write


def modules_after(code, data=b""):
    script = f"import sys; from seamcarve.files import *; {code}; print(*sys.modules)"
    command = [sys.executable, "-c", script]
    return set(subprocess.check_output(command, input=data).decode().split())


def test_extensions_work_in_any_case():
    assert format_for(".JpEg") is format_for("jpg")
    assert (format_for(".TIFF").extension, format_for(".TIFF").media_type) == (".tif", "image/tiff")
    written = EXTENSIONS - {".psd", ".psb", ".ico"}
    assert all(extension in format_for(extension).extensions for extension in written)


def test_a_format_that_is_only_read_is_no_output():
    with pytest.raises(OptionError, match="PSD can be read but not written"):
        format_for(".psd")


def test_what_cannot_be_read_is_known_by_its_extension():
    assert {".cr2", ".nef", ".mp4", ".svg"} <= UNREAD_EXTENSIONS
    assert not UNREAD_EXTENSIONS & EXTENSIONS


@pytest.mark.parametrize("extension", [".jgp", ""])
def test_an_unknown_extension_gets_the_known_ones(extension):
    with pytest.raises(OptionError, match=r"\.jpg, \.png"):
        format_for(extension)


def test_jpeg_imports_only_what_it_needs():
    code = "encode(decode(sys.stdin.buffer.read()), format_for('jpg'))"
    modules = modules_after(code, write(noise(), "jpg").data)
    assert not modules & {"PIL", "imageio", "tifffile", "llvmlite", "logging", "xml"}


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "tif", "bmp", "ppm"])
def test_probing_passes_over_the_pixels(extension):
    class Counting(io.BytesIO):
        count = 0

        def read(self, size=-1):
            data = super().read(size)
            self.count += len(data)
            return data

    stream = Counting(write(noise(height=200, width=300), extension).data)
    assert probe(stream)[:6] == (300, 200, 1, 1, format_for(extension), 180_000)
    assert stream.count < 2000
