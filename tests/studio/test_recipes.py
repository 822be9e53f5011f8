"""The command that is shown writes the file that is downloaded, whatever the file."""

import io
import shlex

import numpy as np
import pytest
from PIL import Image

from seamcarve import files
from seamcarve.cli import run
from tests.pictures import noise
from tests.studio.client import pixels_of, stroke

STROKES = [stroke("protect", 3, (30, 5), (34, 20)), stroke("remove", 2, (10, 10), (10, 16))]

PICTURES = {
    "grey.jpg": [files.Picture([noise(30, 48, 0)])],
    "halved chroma.jpg": [files.Picture([noise(30, 48)], subsampling="420")],
    "ink.jpg": [files.Picture([noise(30, 48, 4)], cmyk=True)],
    "deep.png": [files.Picture([noise(30, 48, 4, np.uint16)])],
    "grey and alpha.png": [files.Picture([noise(30, 48, 2)])],
    "lossy.webp": [files.Picture([noise(30, 48)], lossless=False)],
    "moving.gif": [files.Picture([noise(30, 48, seed=n) for n in (1, 2)], delays_ms=[50, 70])],
    "pages.tif": [files.Picture([noise(30, 48, 3, np.float32, seed=n)]) for n in (1, 2)],
}


def saved_with_masks(client, folder, **edit):
    recipe = client.ask("recipe", **edit)
    for mask, name in recipe["inputs"].items():
        (folder / name).write_bytes(client.ask(f"input/{mask}", **edit)["data"])
    return recipe["command"], client.ask("download", **edit)


@pytest.mark.parametrize("name", PICTURES)
def test_removing_and_resizing_any_kind_of_picture(client, tmp_path, monkeypatch, name):
    data = files.encode(PICTURES[name], files.format_for(name.rpartition(".")[2])).data
    (tmp_path / name).write_bytes(data)
    client.open(data, name)
    edit = {"width": 40, "height": 28, "method": "carve", "paint": STROKES}
    command, download = saved_with_masks(client, tmp_path, **edit)
    monkeypatch.chdir(tmp_path)
    assert [run(shlex.split(line)[1:]) for line in command.split(" &&\n")] == [0, 0]
    assert (tmp_path / download["name"]).read_bytes() == download["data"]

    before, after = (files.decode(each) for each in (data, download["data"]))
    assert [(len(page.frames), page.cmyk, page.lossless, page.subsampling) for page in after] == [
        (len(page.frames), page.cmyk, page.lossless, page.subsampling) for page in before
    ]
    sizes = {"before": (30, 48), "after": (28, 40), "draft": (28, 40)}
    for job in (*sizes, "seams", "energy", "subject"):
        assert pixels_of(client.ask(job, **edit)).shape[:2] == sizes.get(job, (30, 48))


@pytest.mark.parametrize(
    "name", ["-x.jpg", "remove", "it's $(echo a) `b` {stem}.jpg", "two\nlines\x1b[2J é'.jpg"]
)
def test_any_name_survives_the_shell(client, photo, shell, tmp_path, name):
    client.open(photo.rename(tmp_path / name).read_bytes(), name)
    command, download = saved_with_masks(client, tmp_path, width=200, paint=STROKES[:1])
    assert command.isprintable()
    assert shell(command).returncode == 0
    assert (tmp_path / download["name"]).read_bytes() == download["data"]


def test_protected_pixels_outlast_both_runs(client):
    pixels = noise(30, 48)
    client.open(files.encode([files.Picture([pixels])], files.formats.PNG).data, "noise.png")
    edit = {"width": 20, "method": "carve", "paint": STROKES}
    mask, result = (
        np.array(Image.open(io.BytesIO(client.ask(job, **edit)["data"])))
        for job in ("input/protect", "download")
    )
    assert set(map(tuple, pixels[mask > 0])) <= set(map(tuple, result.reshape(-1, 3)))
    assert np.array_equal(pixels_of(client.ask("after", **edit))[..., :3], result)
