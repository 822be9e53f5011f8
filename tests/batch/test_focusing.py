"""focus.json, and the plans that a dry run prints."""

import json

import numpy as np
import pytest
import skimage

import seamcarve
from tests.pictures import load, save

GRAVEL = skimage.data.gravel()[:100, :400]


@pytest.fixture
def photos(here):
    for name in ("a", "é b", "c"):
        save(here / "site" / "photos" / f"{name}.png", GRAVEL)
    return here / "site" / "focus.json"


def lefts(ran):
    assert ran.status == 0, ran.err
    return [each["window"][0] for each in ran.records]


RUN = "site/photos --aspect 1:1 --method crop --dry-run --json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_picture_gets_its_own_focus_by_its_path_from_the_file(cli, photos, encoding):
    text = '{\r\n"photos/a.png": "1%,50%",\r\n"photos\\\\é b.png": [399, 50]\r\n}'
    photos.write_bytes(text.encode(encoding))
    ran = cli(RUN, "--focus", "site/focus.json")
    assert lefts(ran) == [0, lefts(cli(RUN))[1], 300]
    assert "focus.json" not in ran.err


def test_paths_that_match_no_input_are_named(cli, photos):
    photos.write_text('{"photos/a.png": "1,1", "a.png": "1,1", "photos/gone.png": "1,1"}')
    assert (
        "site/focus.json: no input is at a.png, photos/gone.png."
        in cli(RUN, "--focus", "site/focus.json").err
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a.png": "1,1",\n}', "this is not JSON"),
        ('{\n"a:\\"": "1,1",\n\n"b.png": "left"}', "line 4: 'left' is not a focus"),
        ('{"a.png": {"x": 1}}', "line 1: "),
        ('{"a.png": "1,1",\n"./a.png": "2,2"}', "line 2: ./a.png has another focus"),
        ('{"photos\\new.png": "1,1"}', "Write / between its folders"),
        ('["a.png"]', "line 1: it must be an object"),
        ("", "line 1: this is not JSON"),
        ('{"\xe9.png": "1,1"}', "Save it as UTF-8"),
        (None, "cannot read it"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(cli, photos, text, message):
    if text is not None:
        photos.write_bytes(text.encode("latin-1"))
    ran = cli("site/photos --aspect 1:1 --focus site/focus.json -o out/")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
    assert "site/focus.json" in ran.err


def test_a_function_on_a_file_reads_it_too_and_one_on_an_array_says_why_not(photos):
    photos.write_text(json.dumps({"photos/c.png": "100%,0%"}))
    written = seamcarve.resize_file("site/photos/c.png", aspect="1:1", method="crop", focus=photos)
    assert written.window.x == 300
    with pytest.raises(seamcarve.OptionError, match="Give a point or a box"):
        seamcarve.resize(GRAVEL, aspect="1:1", focus=photos)


def test_a_focus_in_pixels_is_the_inputs_though_a_jpeg_is_decoded_small(cli, here):
    save(here / "large.jpg", np.tile(GRAVEL, (8, 8)))
    (record,) = cli("large.jpg --width 100 --height 100 --focus 1000,400 --json").records
    x, _, width, _ = record["window"]
    assert abs(x + width / 2 - 1000) < 150


@pytest.mark.parametrize("method", ["crop", "auto"])
def test_a_dry_run_gives_the_real_runs_window_and_risk_and_writes_nothing(cli, here, method):
    source = save(here / "in.png", skimage.data.astronaut()[:240])
    words = f"in.png --aspect 4:5 --method {method} --json"
    (dry,) = cli(words, "--dry-run").records
    assert (dry["dry_run"], list(here.iterdir())) == (True, [source])
    (real,) = cli(words).records
    assert (dry["window"], dry["risk"]) == (real["window"], real["risk"])
    if method == "crop":
        x, y, width, height = dry["window"]
        assert np.array_equal(load(real["output"]), load(source)[y : y + height, x : x + width])


def test_a_dry_run_in_place_leaves_the_file_alone(cli, here):
    before = save(here / "in.png", GRAVEL).read_bytes()
    assert cli("in.png --aspect 1:1 --in-place --dry-run --json").records[0]["window"]
    assert (here / "in.png").read_bytes() == before
