"""The ordinary and the damaged files in ../shared/files."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest

from seamcarve.base.errors import ReadError
from seamcarve.files import decode, encode, probe, to_rgb
from tests.files.pictures import read, shown, write


@pytest.fixture(params=["pngsuite", "orientation", "made"])
def files(request, shared):
    pytest.importorskip("pillow_heif")
    folder = shared / "files"
    expected = json.loads((folder / "expected.json").read_text())
    names = [name for name in expected if name.startswith(request.param)]
    assert names
    return [(name, (folder / name).read_bytes(), expected[name]) for name in names]


def corners(frame):
    height, width = (-(-side // 2) for side in frame.shape[:2])
    rows, columns = (np.s_[:height], np.s_[-height:]), (np.s_[:width], np.s_[-width:])
    return np.array([shown(frame[y, x]).mean(axis=(0, 1)) for y in rows for x in columns])


def test_each_reads_as_a_viewer_shows_it(files, capfd):
    for name, data, expected in files:
        pages = decode(data)
        picture, frame = pages[0], to_rgb(pages[0]).frames[0]
        assert (picture.width, picture.height) == (expected["width"], expected["height"]), name
        assert 8 * frame.itemsize == expected["bits"], name
        assert (picture.has_alpha and (shown(frame)[..., 3] < 255).any()) == expected["alpha"], name
        assert np.abs(corners(frame) - expected["corners"]).max() <= expected["tolerance"], name
        assert list(picture.delays_ms) == expected.get("delays_ms", []), name
        assert len(pages) == expected.get("pages", 1), name
        assert picture.frames[0].flags.c_contiguous, name
        header = probe(io.BytesIO(data))
        sizes = picture.width, picture.height, len(picture.frames), len(pages), picture.format
        assert header[:5] == sizes, name
        nbytes = sum(frame.nbytes for page in pages for frame in page.frames)
        assert nbytes <= header.nbytes <= nbytes * 4 / 3, name
    assert capfd.readouterr().err == ""


def test_each_survives_losing_columns(files):
    for name, data, _ in files:
        pages = [
            replace(page, frames=[frame[:200, :200:2].copy() for frame in page.frames])
            for page in decode(data)
        ]
        encoded = encode(pages, pages[0].format)
        assert encoded.notes == ["left out another picture"] * ("two-pictures" in name), name
        for before, after in zip(pages, decode(encoded.data), strict=True):
            old, new = np.array(before.frames), np.array(after.frames)
            assert (new.shape, new.dtype, after.cmyk) == (old.shape, old.dtype, before.cmyk), name
            error = np.abs(new - old.astype(float)).mean()
            assert error <= (0 if before.lossless else 10), name
            assert after.lossless == before.lossless, name
            assert after.bits == before.bits or before.has_alpha, name
            assert (after.delays_ms, after.plays) == (before.delays_ms, before.plays), name
            assert after.metadata.icc == before.metadata.icc, name
            assert after.metadata.dpi == pytest.approx(before.metadata.dpi), name
            assert np.array_equal(after.palette, before.palette), name


def test_png_keeps_its_type_depth_gamma_and_text(shared):
    paths = list((shared / "files/pngsuite").glob("*.png"))
    assert paths
    for path in paths:
        data = path.read_bytes()
        before = read(data)
        output = write(before, "png").data
        after = read(output)
        assert after.metadata.gamma == before.metadata.gamma, path.name
        assert after.metadata.text == before.metadata.text, path.name
        if before.palette is not None or b"tRNS" not in data:
            assert output[25] == data[25], path.name
            assert output[24] <= data[24], path.name


def test_the_damaged_ones_get_one_line(shared):
    paths = list((shared / "files/damaged").iterdir())
    assert paths
    for path in paths:
        with pytest.raises(ReadError, match=r"^[a-z][^\n]+\. [A-Z][^\n]+\.$"):
            decode(path.read_bytes())
