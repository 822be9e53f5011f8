import json
import os
from pathlib import Path
from types import SimpleNamespace

import click
import numpy as np
import pytest
import tifffile
from PIL import Image, JpegImagePlugin

import seamcarve
from seamcarve import files
from seamcarve.cli.commands import seamcarve as group
from seamcarve.retarget.report import Report
from tests.pictures import load, noise, save


@pytest.fixture(autouse=True)
def picture(here):
    return load(save(here / "in.png", noise(20, 30)))


@pytest.mark.parametrize(
    ("words", "name", "options"),
    [
        ("--width 20", "in_w20.png", {"width": 20}),
        ("--height 80%", "in_h16.png", {"height": 16}),
        ("--aspect 1:1 --no-crop", "in_20x20.png", {"width": 20, "crop": False}),
        (
            "--width 40 --height 9 --height-first --method carve --energy gradient",
            "in_40x9.png",
            {
                "width": 40,
                "height": 9,
                "height_first": True,
                "method": "carve",
                "energy": "gradient",
            },
        ),
        (
            "--width 20 --protect-box 0,0,5,5 --protect-box 9,9,2,2 --rigidity 30 --method carve",
            "in_w20.png",
            {
                "width": 20,
                "protect_box": [(0, 0, 5, 5), "9,9,2,2"],
                "rigidity": 30,
                "method": "carve",
            },
        ),
    ],
)
def test_the_command_gives_the_apis_pixels(cli, picture, words, name, options):
    assert cli(f"in.png {words}")[:2] == (0, f"{name}\n")
    assert np.array_equal(load(name), seamcarve.resize(picture, **options))


@pytest.mark.parametrize("method", ["carve", "auto"])
@pytest.mark.parametrize("height", [[], ["--height", "12"]])
def test_a_list_of_sizes_equals_separate_runs(cli, method, height):
    paths = cli(f"in.png --width 10,25,30,70 --method {method}", *height).paths
    for width, path in zip([10, 25, 30, 70], paths, strict=True):
        cli(f"in.png --width {width} --method {method} -o alone.png", *height)
        assert np.array_equal(load(path), load("alone.png"))


@pytest.mark.parametrize(
    ("words", "name", "options"),
    [
        ("", "in_seams.png", {}),
        ("--direction horizontal", "in_seams.png", {"direction": "horizontal"}),
        ("--width 22 --method carve", "in_w22_seams.png", {"width": 22, "method": "carve"}),
    ],
)
def test_overlays(cli, picture, words, name, options):
    assert cli(f"in.png --visualize-seam {words}").paths == [name]
    assert np.array_equal(load(name), seamcarve.views.overlay(picture, **options))


def test_remove(cli, here, picture):
    mask = np.zeros((20, 30), bool)
    mask[4:9, 7:10] = True
    save(here / "mask.png", mask)
    assert cli("remove in.png --mask mask.png").paths == ["in_removed.png"]
    assert np.array_equal(load("in_removed.png"), seamcarve.remove_object(picture, mask))
    (record,) = cli("remove in.png --box 7,4,3,5 --shrink --direction vertical --json").records
    assert (record["width"], record["height"], record["seams"]) == (27, 20, 3)
    (path,) = cli("remove in.png --mask mask.png --method carve --visualize-seam").paths
    assert (load(path)[mask] == (255, 0, 0)).all()


@pytest.mark.parametrize(
    ("mask", "method"), [("holed.png", "auto"), ("holed.png", "carve"), ("inverted.png", "fill")]
)
def test_a_mask_of_nearly_everything_is_taken_for_inverted(cli, here, picture, mask, method):
    opaque = np.full((20, 30), 255, np.uint8)
    opaque[8:, 10:20] = 0
    save(here / "inverted.png", opaque)
    holed = load(save(here / "holed.png", np.dstack([picture, opaque])))
    ran = cli(f"remove holed.png --mask {mask} --method {method}")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert ran.err.startswith("Error: holed.png: 80% of the picture is marked")
    assert ran.err.endswith("a transparent hole. Invert it, or mark less.\n")
    with pytest.raises(seamcarve.MaskError, match="may be inverted"):
        seamcarve.remove_object(holed, load(mask), method=method)


def test_a_box_may_mark_nearly_everything(cli):
    (record,) = cli("remove in.png --box 2,0,26,20 --method carve --shrink --json").records
    assert record["width"] == 4


def test_json_has_the_whole_report_and_an_even_scale_is_no_harm(cli, samples):
    ran = cli("--width 256 --height 256 -o out.jpg --json", samples / "astronaut.jpg")
    (record,) = ran.records
    of_file = {"input", "output", "width", "height", "seconds", "quality"}
    assert record.keys() == {*of_file, *Report._fields}
    assert (record["scaled"], record["padded"], record["window"]) == (512, 0, [0, 0, 512, 512])
    assert (record["notes"], ran.err) == ([], "")


def test_what_the_format_cannot_hold_is_one_line(cli, here):
    save(here / "clear.png", noise(20, 30, 4))
    ran = cli("clear.png --width 20 --method carve -o out.JPG")
    assert ran == (0, "out.JPG\n", "out.JPG: transparency flattened onto white.\n")
    assert cli("clear.png --width 20 -o out.jpg --quiet") == (0, "", "")


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
def test_animations_keep_their_frames_delays_and_looping(cli, extension):
    first, *rest = (Image.fromarray(noise(20, 30, 0, seed=seed)) for seed in range(3))
    first.save(f"a.{extension}", save_all=True, append_images=rest, duration=[50, 120, 300], loop=3)
    (path,) = cli(f"a.{extension} --width 22").paths
    result, delays = Image.open(path), []
    for number in range(result.n_frames):
        result.seek(number)
        result.load()
        delays.append(result.info["duration"])
    assert (result.size, delays, result.info["loop"]) == ((22, 20), [50, 120, 300], 3)
    assert "cannot hold an animation" in cli(f"a.{extension} --width 22 -o a.jpg").err


def test_the_pages_of_a_tiff_are_separate_pictures(cli, here):
    pages = [noise(20, 30), noise(10, 50, 0)]
    save(here / "a.tif", pages[0], save_all=True, append_images=[Image.fromarray(pages[1])])
    result = Image.open(cli("a.tif --width 50% --method carve").paths[0])
    for number, page in enumerate(pages):
        result.seek(number)
        assert np.array_equal(result, seamcarve.resize(page, width="50%", method="carve"))


@pytest.mark.parametrize("ome", [False, True])
def test_a_stack_from_tifffile_is_still_a_stack(cli, ome):
    tifffile.imwrite("a.tif", np.array([noise(20, 30, 0)] * 5), ome=ome)
    assert tifffile.imread(cli("a.tif --width 22").paths[0]).shape == (5, 20, 22)


def test_grain_fits_in_a_gif(cli, here):
    save(here / "grain.png", noise(200, 300, 0))
    assert cli("grain.png --width 290 --method carve -o out.gif").status == 0
    expected = seamcarve.resize(load("grain.png"), width=290, method="carve")
    assert np.array_equal(Image.open("out.gif").convert("L"), expected)


def test_every_reference_file_survives_a_carve(cli, shared):
    ran = cli("--recursive --width 70% --method carve -o out --json", shared / "files")
    records = {os.path.relpath(each["input"], shared / "files"): each for each in ran.records}
    expected = json.loads((shared / "files" / "expected.json").read_text())
    assert records.keys() == expected.keys()
    for name, facts in expected.items():
        assert ("error" in records[name]) == ("error" in facts), name
        if "error" not in facts:
            (page, *_) = files.decode(Path(records[name]["output"]).read_bytes())
            assert (page.width, page.height) == ((facts["width"] * 7 + 5) // 10, facts["height"])


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("gone.png --width 9", 1, "gone.png: cannot read it: no such file"),
        ("empty.png --width 9", 1, "empty.png: the file is empty"),
        ("short.png --width 9", 1, "cut short"),
        ("short.jpg --width 9", 1, "cut short"),
        ("text.png --width 9", 1, "not a picture"),
        ("in.png --width 0", 2, "'0' is not a width"),
        ("in.png --width -5", 2, "'-5' is not a width"),
        ("in.png --height abc", 2, "'abc' is not a height"),
        ("in.png --width 100000000", 2, "over the limit of 65,535"),
        ("in.png --width 60000 --height 60000", 1, "Raise --max-pixels"),
        ("short.jpg --width 9 --max-pixels 599", 1, "30x20, over the limit of 599"),
        (
            "in.png --width 900 --height 1 --max-pixels 1000 --method carve",
            1,
            "or add --height-first",
        ),
        (
            "in.png --width 5 --height 5 --protect-box 0,0,9,8 --method carve",
            1,
            "--width 9 --height 8",
        ),
        (
            "remove in.png --method carve --box 5,0,20,20 "
            "--protect-box 0,0,5,20 --protect-box 25,0,5,20",
            1,
            "--shrink",
        ),
        ("remove in.png --box 1,1,2,2 --shrink -o {width}.png", 2, "not known in time"),
        ("in.png", 2, "no size"),
        ("--width 9", 2, "Missing argument"),
        ("in.png --widht 9", 2, "--width"),
        ("in.png --width 9 --height 9 --aspect 1:1", 2, "one too many"),
        ("in.png --size 9x9 --width 9", 2, "takes no width"),
        ("in.png --size 9", 2, "WIDTHxHEIGHT"),
        ("in.png --width 9 --max-bytes 2x", 2, "such as 200k"),
        ("in.png --width 9 --max-bytes 50", 1, "in.png at 9x20: PNG has no quality to lower"),
        ("in.png --width 9 --max-bytes 50 --in-place", 1, "write .webp or .jpg"),
        ("view steps in.png --max-bytes 9k -o a.html", 1, "Drop --max-bytes"),
        ("in.png --width 9 --keep-credit", 2, "--strip"),
        ("in.png --width 9 --update --in-place", 2, "takes neither"),
        ("in.png --width 9 --update --skip-existing", 2, "takes neither"),
        ("in.png --width 9 --direction vertical", 2, "--direction"),
        ("in.png --width 9 --quality 101", 2, "from 1 to 100"),
        ("in.png --width 9 -o out.jgp", 2, "unknown extension '.jgp'"),
        ("in.png --width 9 -o gone/out.png", 1, "folder does not exist"),
        ("in.png --width 9 -o text.png/", 1, "cannot write it"),
        ("in.png --width 9 -o ./in.png", 2, "--in-place"),
        ("in.png --width 9 -o {nmae}.png", 2, "no field {nmae}"),
        ("in.png --width 9 -o - --json", 2, "standard output"),
        ("in.png --width 9,12 --in-place", 2, "one size"),
        ("in.png --width 9 --format png,webp --in-place", 2, "takes no --format"),
        ("in.png --width 9 --format png,webp -o out.png", 2, "a template with {ext}"),
        ("in.png --width 9 --format png,webp -o out/{stem}", 2, "a template with {ext}"),
        ("in.png --width 9 --format png,webp -o -", 2, "two formats"),
        ("in.png --width 9 --format png,wepb", 2, "unknown extension 'wepb'"),
        ("in.png --width 9 -o a.png -o b.png", 2, "--output takes one value"),
        ("in.png --width 9 --subject in.png --subject model", 2, "'in.png' and 'model'"),
        ("in.png --width 9 --format avif --quality 50 --format jpg --quality 80", 2, "50 and 80"),
        ("in.png --width 25,9 --protect-box 0,0,20,20", 1, "Ask for --width 20 or more"),
        ("in.png --width 9 --protect gone.png", 1, "gone.png: cannot read it"),
        ("in.png --width 9 --protect-box 1,2,3", 2, "X,Y,WIDTH,HEIGHT"),
        ("in.png --width 9 --pad blurr", 2, "blur or a colour"),
        ("in.png --width 9 --pad rgb(300,0,0)", 2, "blur or a colour"),
        ("in.png --width 9 --pad white --method carve", 2, "need the method auto"),
        ("in.png --width 9 --subject model --method carve", 2, "no subject"),
        ("in.png --width 9 --subject maps/{stem}.png", 1, "in.png: maps/in.png: cannot read it"),
        ("in.png --aspect 1:1,", 2, "'' is not an aspect"),
        ("remove in.png --box 1,1,2,2 --method fill --shrink", 2, "fill uses none"),
        ("remove in.png", 2, "--mask or --box"),
        ("view energy in.png --width 9", 2, "takes no size"),
        ("view steps in.png -o a.jpg", 1, "cannot hold an animation"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(cli, here, words, status, cause):
    (here / "empty.png").touch()
    (here / "short.png").write_bytes((here / "in.png").read_bytes()[:900])
    (here / "short.jpg").write_bytes(save(here / "short.jpg").read_bytes()[:-99])
    (here / "text.png").write_text("<html>Not found</html>")
    before = {path: path.read_bytes() for path in here.iterdir()}
    ran = cli(words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err
    assert {path: path.read_bytes() for path in here.iterdir()} == before


def test_resize_file_is_the_command_and_guards_its_source(cli, here):
    written = seamcarve.resize_file(here / "in.png", here / "api.jpg", width=20, quality=80)
    cli("in.png --width 20 --quality 80 -o cli.jpg")
    assert (here / "api.jpg").read_bytes() == (here / "cli.jpg").read_bytes()
    assert (written.width, written.height) == (20, 20)
    with pytest.raises(seamcarve.OptionError, match="in_place"):
        seamcarve.resize_file("in.png", here / "in.png", width=20)
    with pytest.raises(seamcarve.ReadError, match=r"gone\.png"):
        seamcarve.resize_file("gone.png", "out.png", width=20)


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        ("--wi", "--width"),
        ("in.png --energy g", "gradient"),
        ("rem", "remove"),
        ("view pro", "probability"),
        ("ph", "file,ph"),
    ],
)
def test_shell_completion(cli, monkeypatch, words, offer):
    monkeypatch.setenv("_SEAMCARVE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"seamcarve {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    assert offer in cli("").out


def test_on_windows_a_name_that_exists_is_no_pattern(here, monkeypatch, capfd):
    for name in ("a1.png", "a[1].png", "b[1].png"):
        save(here / name)
    argv = ["seamcarve", "a[1].png", "b*.png", "--width=9", "--dry-run"]
    monkeypatch.setattr(seamcarve.cli, "sys", SimpleNamespace(argv=argv, platform="win32"))
    assert seamcarve.cli.run() == 0
    assert capfd.readouterr().out.split() == ["a[1]_w9.png", "b[1]_w9.png"]


def test_lists_and_repeats_add_up(cli):
    ran = cli("in.png --aspect 1:1,2:1 --aspect 1:2 --width 8 --width 10")
    sizes = ["8x8", "10x10", "8x4", "10x5", "8x16", "10x20"]
    assert ran.paths == [f"in_{size}.png" for size in sizes]


def test_no_option_keeps_only_its_last_value(cli):
    options = [each for command in group.commands.values() for each in command.params]
    valued = [each for each in options if isinstance(each, click.Option) and not each.is_flag]
    assert valued
    assert [each.name for each in valued if not each.multiple] == []
    assert cli("in.png --width 9 --method carve --method carve").paths == ["in_w9.png"]


def test_subsampling_can_be_chosen(cli):
    for name, code in (("444", 0), ("422", 1), ("420", 2)):
        cli(f"in.png --width 20 --subsampling {name} -o out.jpg")
        assert JpegImagePlugin.get_sampling(Image.open("out.jpg")) == code
