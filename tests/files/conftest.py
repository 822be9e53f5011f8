import json
import os
import shutil
import subprocess

import numpy as np
import pytest

# Another program named convert may come first on the PATH.
MAGICK = shutil.which("magick") or shutil.which("convert", path=os.defpath)


def run(*command, data=None):
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


class Magick:
    """ImageMagick, as a reader and a writer that we did not write."""

    def read(self, data, kind, shape):
        """Every frame as 16-bit RGBA."""
        options = "-coalesce", "-depth", "16", "-endian", "LSB"
        raw = run(MAGICK, f"{kind}:-", *options, "rgba:-", data=data)
        return np.frombuffer(raw, "<u2").reshape(-1, *shape[:2], 4)

    def convert(self, data, *arguments):
        return run(MAGICK, "-", *arguments, data=data)


class Exiftool:
    def __init__(self, folder):
        self._path = folder / "picture"  # it cannot follow a TIFF's offsets in a pipe

    def read(self, data):
        """Tags by group and name, with numbers as numbers."""
        self._path.write_bytes(data)
        return json.loads(run("exiftool", "-j", "-a", "-G1", "-n", self._path))[0]

    def write(self, data, *assignments):
        return run("exiftool", "-n", *assignments, "-", data=data)


@pytest.fixture(scope="session")
def magick():
    if not MAGICK:
        pytest.skip("needs ImageMagick")
    return Magick()


@pytest.fixture(scope="session")
def libjxl(tmp_path_factory):
    """Convert with the reference tools, from PNG or JPEG to JPEG XL, or from that to PNG."""
    if not shutil.which("cjxl"):
        pytest.skip("needs cjxl and djxl")
    folder = tmp_path_factory.mktemp("libjxl")

    def convert(data, kind, *options):
        tool, other = ("djxl", "png") if kind == "jxl" else ("cjxl", "jxl")
        (folder / f"in.{kind}").write_bytes(data)
        run(tool, folder / f"in.{kind}", folder / f"out.{other}", *options)
        return (folder / f"out.{other}").read_bytes()

    return convert


@pytest.fixture(scope="session")
def exiftool(tmp_path_factory):
    if not shutil.which("exiftool"):
        pytest.skip("needs exiftool")
    return Exiftool(tmp_path_factory.mktemp("exiftool"))
