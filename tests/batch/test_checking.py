import io

import numpy as np
import pytest
import tifffile
from PIL import Image

import seamcarve
from tests.pictures import noise, save


def encoded(kind, count=1):
    first, *rest = (Image.fromarray(noise(20, 30, seed=n)) for n in range(count))
    first.save(
        stream := io.BytesIO(), kind, **{"save_all": True, "append_images": rest} if rest else {}
    )
    return stream.getvalue()


def three_heics():
    pillow_heif = pytest.importorskip("pillow_heif")
    file = pillow_heif.HeifFile()
    for _ in range(3):
        file.add_frombytes("RGB", (64, 64), noise(64, 64).tobytes())
    file.save(stream := io.BytesIO())
    return stream.getvalue()


def geotiff():
    tags = [(33550, "d", 3, (1, 1, 0)), (34735, "H", 4, (1, 1, 0, 0))]
    tifffile.imwrite(stream := io.BytesIO(), np.asarray(noise(20, 30)), extratags=tags)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "lost"),
    [
        ("a.ppm", lambda: encoded("PPM") * 3, "2 more pictures"),
        ("a.heic", three_heics, "2 more pictures"),
        ("a.mpo", lambda: encoded("MPO", 2), "picture"),
        ("a.jpg", lambda: encoded("JPEG") + b"\0\0\0\x18ftypmp42" + bytes(4000), "video"),
        ("a.jpg", lambda: encoded("JPEG") + bytes(range(200)) * 30, "unknown"),
        ("a.tif", geotiff, "GeoTIFF"),
    ],
)
def test_a_file_is_not_replaced_if_part_of_it_would_be_lost(cli, here, name, make, lost):
    (here / name).write_bytes(data := make())
    save(here / "plain.png")
    for words in ". --width 20", f"remove {name} plain.png --box 9,5,4,4":
        ran = cli(f"{words} --in-place")
        assert (ran.status, len(ran.paths), lost in ran.err) == (1, 1, True)
    with pytest.raises(seamcarve.WriteError, match=lost):
        seamcarve.resize_file(name, f"./{name}", in_place=True, width=20)
    with open(name, "rb") as file, pytest.raises(seamcarve.WriteError, match=lost):
        seamcarve.resize_file(file, name, in_place=True, width=20)
    assert (here / name).read_bytes() == data
    ran = cli(f"{name} --width 20")
    assert (ran.status, lost in ran.err) == (0, True)


def test_a_jpeg_joined_to_another_is_not_replaced(cli, here):
    (here / "a.jpg").write_bytes(data := encoded("JPEG") * 2)
    ran = cli("a.jpg --width 20 --in-place")
    assert (ran.status, "would lose another picture" in ran.err) == (1, True)
    assert (here / "a.jpg").read_bytes() == data
