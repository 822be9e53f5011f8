import io
import json
import tempfile

import numpy as np
import pytest
from PIL import Image

import seamcarve
from tests.pictures import load, noise, save


@pytest.fixture(autouse=True)
def source(here):
    return save(here / "in.png", noise(20, 30))


def test_paths_bytes_and_file_objects_give_the_same_file(source, here):
    seamcarve.resize_file(source, "out.png", width=20)
    expected, data = (here / "out.png").read_bytes(), source.read_bytes()
    with source.open("rb") as file:
        for given in (source, data, bytearray(data), memoryview(data), io.BytesIO(data), file):
            assert seamcarve.resize_file(given, width=20).data == expected
        assert not file.closed
    written = seamcarve.resize_file(data, stream := io.BytesIO(), width=20)
    assert (stream.getvalue(), written.data, written.media_type) == (expected, None, "image/png")


def test_the_format_is_the_one_asked_for_then_the_names_then_the_sources(source):
    with open("a.jpg", "wb") as named, open("b.tmp", "wb") as unnamed:
        seamcarve.resize_file(source, named, width=20)
        seamcarve.resize_file(source, unnamed, width=20)
    seamcarve.resize_file(source, "c", width=20, format="WEBP")
    data = io.BytesIO(seamcarve.resize_file(source, width=20, format="jpeg").data)
    formats = [Image.open(each).format for each in ("a.jpg", "b.tmp", "c", data)]
    assert formats == ["JPEG", "PNG", "WEBP", "JPEG"]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("in.png", "a.jpg"), {"format": "webp"}, "extension is not"),
        (("in.png",), {"format": "jgp"}, "unknown extension"),
        (("in.png", io.StringIO()), {}, '"wb"'),
        ((io.StringIO("a"),), {}, '"rb"'),
        ((noise(4, 4),), {}, "use resize"),
        ((b"<html>",), {}, "not a picture"),
        (("in.png", "a.png"), {"aspect": "1:1,4:5"}, "resize_file_all"),
        (("in.png", "in_map.png"), {"subject": "{stem}_map.png"}, "also an input"),
    ],
)
def test_what_cannot_be_done_is_said(here, arguments, options, cause):
    with pytest.raises(seamcarve.SeamcarveError, match=cause):
        seamcarve.resize_file(*arguments, width=20, **options)
    assert [path.name for path in here.iterdir()] == ["in.png"]


def test_an_open_source_is_guarded_like_its_path(source):
    with source.open("rb") as file, pytest.raises(seamcarve.OptionError, match="in_place"):
        seamcarve.resize_file(file, source, width=20)


def test_a_mask_may_be_bytes_a_file_object_or_a_pillow_image(source):
    marks = np.zeros((20, 30), bool)
    marks[4:9, 7:10] = True
    mask = Image.fromarray((~marks).astype(np.uint8))
    mask.putpalette([255, 255, 255, 0, 0, 0])
    mask.save(stream := io.BytesIO(), "PNG")
    expected = seamcarve.remove_file(source, mask=marks).data
    for given in (mask, stream.getvalue(), [io.BytesIO(stream.getvalue())]):
        assert seamcarve.remove_file(source, mask=given).data == expected
    with pytest.raises(seamcarve.ReadError, match=r"seek\(0\)"):
        seamcarve.remove_file(source, mask=stream)


def test_remove_file_is_the_command(cli, source, here):
    written = seamcarve.remove_file(source.read_bytes(), box=(7, 4, 3, 5), shrink=True)
    cli("remove in.png --box 7,4,3,5 --shrink -o out.png")
    assert written.data == (here / "out.png").read_bytes()
    assert (written.height, written.width) == load("out.png").shape[:2] != (20, 30)


def test_files_arrays_and_the_command_give_one_report(cli, samples):
    path, reports = samples / "rocket.jpg", []
    (printed,) = cli("--aspect 4:5 -o out.jpg --json", path).records
    record = seamcarve.resize_file(path, "out.jpg", aspect="4:5").record()
    seamcarve.resize(load(path), aspect="4:5", on_report=reports.append)
    assert json.loads(json.dumps(record | {"seconds": 0})) == printed | {"seconds": 0}
    assert reports[0]._asdict().items() <= record.items()


def test_every_aspect_is_made_at_every_width(source):
    sizes = [(10, 10), (16, 16), (10, 5), (16, 8)]
    asked = {"aspect": ["1:1", (2, 1)], "width": [10, 16]}
    arrays = seamcarve.resize_all(load(source), **asked)
    kept = seamcarve.resize_file_all(source.read_bytes(), **asked)
    stored = seamcarve.resize_file_all(source, "out", **asked)
    for (width, height), array, data, file in zip(sizes, arrays, kept, stored, strict=True):
        assert np.array_equal(array, seamcarve.resize(load(source), width=width, height=height))
        assert np.array_equal(array, load(io.BytesIO(data.data)))
        assert np.array_equal(array, load(f"out/in_{width}x{height}.png"))
        assert file.output == f"out/in_{width}x{height}.png"
    with pytest.raises(seamcarve.OptionError, match="two sizes"):
        seamcarve.resize_file_all(source, "{width}.png", **asked)


def test_a_sibling_of_the_source_is_replaced_only_on_request(source, here):
    sibling = save(here / "in.jpg").read_bytes()
    with pytest.raises(seamcarve.OptionError, match="in the way"):
        seamcarve.resize_file_all(source, "{stem}.jpg", width=20)
    assert (here / "in.jpg").read_bytes() == sibling
    seamcarve.resize_file_all(source, "{stem}.jpg", width=20, overwrite=True)
    assert load("in.jpg").shape == (20, 20, 3)


def test_a_format_that_is_only_read_comes_back_as_png():
    Image.fromarray(noise(32, 32)).save(icon := io.BytesIO(), "ICO")
    assert seamcarve.resize_file(icon.getvalue(), width=20).media_type == "image/png"


def test_in_place_with_no_output_replaces_the_source(source):
    seamcarve.resize_file(source, width=20, in_place=True)
    assert load(source).shape[:2] == (20, 20)
    with pytest.raises(seamcarve.OptionError, match="needs a path"):
        seamcarve.resize_file(source.read_bytes(), width=10, in_place=True)


def test_a_temporary_file_in_text_mode_is_refused(source):
    with tempfile.NamedTemporaryFile("w+") as file:
        for arguments in (source, file), (file,):
            with pytest.raises(seamcarve.OptionError, match="opened with"):
                seamcarve.resize_file(*arguments, width=20)


@pytest.mark.parametrize("in_place", [False, True])
def test_a_file_object_that_is_also_an_input_is_refused(source, in_place):
    data = source.read_bytes()
    memory, mask = io.BytesIO(data), io.BytesIO(data)
    with open(source, "r+b") as file, open(source, "ab") as again:
        for given, output in (file, file), (memory, memory), (file, again), (source, file):
            with pytest.raises(seamcarve.OptionError, match="also an input"):
                seamcarve.remove_file(given, output, box=(2, 2, 4, 4), in_place=in_place)
    with pytest.raises(seamcarve.OptionError, match="also an input"):
        seamcarve.resize_file(data, mask, width=20, weight=mask, in_place=in_place)
    assert source.read_bytes() == memory.getvalue() == mask.getvalue() == data


class Narrow(io.RawIOBase):
    """Takes 100 bytes at a time, until it has no more room."""

    def __init__(self, room):
        self.data, self.room = b"", room

    def writable(self):
        return True

    def write(self, data):
        part = bytes(data[: min(100, self.room - len(self.data))])
        self.data += part
        return len(part) or None


def test_a_file_object_gets_every_byte_or_the_call_fails(source):
    seamcarve.resize_file(source, roomy := Narrow(10**6), width=20)
    assert roomy.data == seamcarve.resize_file(source, width=20).data
    buffered = io.BufferedWriter(Narrow(150), 10**6)
    for full in Narrow(150), buffered:
        with pytest.raises(seamcarve.WriteError, match="cannot write to the file object"):
            seamcarve.resize_file(source, full, width=20)
    buffered.raw.room = 10**6  # Closing it flushes again.
