"""A site's pictures: a srcset of each, kept up to date."""

import os

import numpy as np
import pytest
from PIL import Image, ImageSequence

import seamcarve
from tests.pictures import load, noise, save

SRCSET = "photos --aspect original --width 40,80,160 --no-enlarge -o web/"


@pytest.fixture(autouse=True)
def photos(here):
    save(here / "photos" / "a.png", noise(50, 100))
    save(here / "photos" / "b.png", noise(30, 20))


def test_a_srcset_has_each_pictures_shape_and_nothing_enlarged(cli):
    ran = cli(SRCSET)
    assert ran.paths == ["web/a_40x20.png", "web/a_80x40.png", "web/b_20x30.png"]
    assert [load(path).shape[:2] for path in ran.paths] == [(20, 40), (40, 80), (30, 20)]
    assert (ran.status, ran.err.splitlines()) == (
        0,
        [
            "web/a_80x40.png: left out 160x80, as the picture is only 100x50.",
            "web/b_20x30.png: left out 40x60, 80x120, 160x240, as the picture is only 20x30.",
        ],
    )
    assert cli(SRCSET, "--dry-run").paths == ran.paths


def test_each_page_of_a_tiff_is_as_large_as_it_allows(cli, here):
    save(here / "two.tif", noise(50, 100), append_images=[Image.fromarray(noise(30, 20))])
    ran = cli(SRCSET.replace("photos", "two.tif"))
    pages = [[page.size for page in ImageSequence.Iterator(Image.open(f))] for f in ran.paths]
    assert (ran.status, pages) == (0, [[(40, 20), (20, 30)], [(80, 40), (20, 30)]])


def test_a_second_run_passes_over_the_sizes_that_stood_in(cli):
    words = SRCSET.removesuffix(" -o web/")
    assert cli(words).paths == cli(words).paths


def test_in_place_leaves_a_picture_that_is_small_enough(cli, here):
    before = (here / "photos" / "b.png").stat()
    ran = cli("photos --aspect original --width 50 --no-enlarge --in-place")
    assert (ran.paths, load("photos/a.png").shape) == (["photos/a.png"], (25, 50, 3))
    assert (here / "photos" / "b.png").stat().st_mtime_ns == before.st_mtime_ns


def test_a_picture_enlarged_past_twice_its_size_gets_a_note(cli):
    ran = cli("photos/b.png --size 40x60,42x63 --json")
    note = "enlarged past twice its size, from 20x30"
    assert [each["notes"] for each in ran.records] == [[], [note]]
    assert ran.err == f"photos/b_42x63.png: {note}.\n"


def test_arrays_take_the_same_options_and_get_the_same_notes():
    image, reports = load("photos/a.png"), []
    options = {"aspect": "original", "on_report": reports.append}
    made = seamcarve.resize_all(image, width=[40, 160], enlarge=False, **options)
    made += [seamcarve.resize(image, width=202, **options)]
    made += [seamcarve.resize(image, size=(400, 200), enlarge=False)]
    assert [each.shape[:2] for each in made] == [(20, 40), (101, 202), (50, 100)]
    assert [each.notes[0][:8] for each in reports] == ["left out", "enlarged"]


def test_max_bytes_fails_each_file_on_its_own(cli, here):
    ran = cli("photos/a.png --size 100x50,10x5 --format png,jpg --max-bytes 1k --json -o web/")
    failed, lowered, *small = ran.records
    assert (ran.status, failed.keys()) == (1, {"input", "error"})
    assert failed["error"].startswith("photos/a.png at 100x50 as PNG: ")
    assert lowered["notes"] == [f"--max-bytes took the JPEG quality down to {lowered['quality']}"]
    assert [each["quality"] for each in small] == [None, None]
    assert [path.stat().st_size <= 1000 for path in (here / "web").iterdir()] == [True] * 3
    with pytest.raises(seamcarve.LimitError, match="100x50"):
        seamcarve.resize_file_all("photos/a.png", "api/", size="100x50,10x5", max_bytes=1000)
    assert [path.name for path in (here / "api").iterdir()] == ["a_10x5.png"]


def test_in_place_saves_again_only_what_would_change(cli, here):
    large, small = save(here / "large.jpg", noise(90, 90)), save(here / "small.jpg", noise(9, 9))
    words = "large.jpg small.jpg photos/b.png --aspect original --in-place"
    assert cli(words, "--max-bytes", "2k").paths == ["large.jpg"]
    assert large.stat().st_size <= 2000
    assert cli(words, "--progressive").paths == ["large.jpg", "small.jpg"]
    assert b"\xff\xc2" in small.read_bytes()
    assert cli(words).paths == []


def make_newest(here, path):
    for each in here.rglob("*"):
        os.utime(each, (1000, 1000))
    os.utime(here / path, (2000, 2000))


@pytest.mark.parametrize(
    ("newer", "redone"),
    [
        ("web/a_w10.png", ""),
        ("photos/a.png", "a"),
        ("maps/b.png", "b"),
        ("weight.png", "ab"),
        ("focus.json", "ab"),
    ],
)
def test_update_redoes_what_is_older_than_anything_it_is_made_from(cli, here, newer, redone):
    for name in "photos/a.png", "maps/a.png", "maps/b.png", "weight.png":
        save(here / name, np.full((30, 20), 255, np.uint8))
    (here / "focus.json").write_text('{"photos/a.png": "50%,50%"}')
    words = "photos --width 10 --subject maps/{stem}.png --weight weight.png --focus focus.json"
    words += " --update -o web/"
    assert len(cli(words).paths) == 2
    make_newest(here, newer)
    expected = [f"web/{stem}_w10.png" for stem in redone]
    assert cli(words, "--dry-run").paths == expected
    assert (cli(words).paths, cli(words).paths) == (expected, [])


def test_update_makes_what_is_missing_and_lists_the_rest(cli, here):
    cli(SRCSET)
    (here / "web" / "a_40x20.png").unlink()
    skipped = {
        each["output"]: "skipped" in each for each in cli(f"{SRCSET} --update --json").records
    }
    assert skipped == {"web/a_40x20.png": False, "web/a_80x40.png": True, "web/b_20x30.png": True}


def test_update_neither_keeps_nor_replaces_unasked_what_may_be_another_picture(cli, here):
    words = "photos --aspect original --update -o photos/{stem}.webp"
    assert (len(cli(words).paths), cli(words).status) == (2, 0)
    make_newest(here, "photos/a.png")
    ran = cli(words)
    assert (ran.status, "photos/a.webp: this file is in the way" in ran.err) == (2, True)
    assert cli(words, "--overwrite").paths == ["photos/a.webp"]


def test_update_in_python_returns_what_it_wrote(here):
    def run(source="photos/a.png"):
        return len(seamcarve.resize_file_all(source, "web", size="40x20,20x10", update=True))

    assert (run(), run()) == (2, 0)
    make_newest(here, "photos/a.png")
    data = (here / "photos" / "a.png").read_bytes()
    assert (run(), run(data), run(data)) == (2, 2, 2)


def test_notes_are_said_once_and_json_has_them_for_each_output(cli, here):
    for name in "ab":
        save(here / "clear" / f"{name}.png", noise(10, 10, 4))
    ran = cli("clear --size 5x5,30x30 --format jpg,png --json -o web/")
    enlarged, flat = "enlarged past twice its size, from 10x10", "transparency flattened onto white"
    assert ran.err.splitlines() == [
        f"web/a_30x30.jpg: {enlarged}.",
        f"web/b_30x30.jpg: {enlarged}.",
        f"web/a_5x5.jpg and 3 more: {flat}.",
    ]
    assert [each["notes"] for each in ran.records] == [[flat], [], [enlarged, flat], [enlarged]] * 2
