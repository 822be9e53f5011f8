from unittest.mock import Mock

import numpy as np
import pytest

import seamcarve
from seamcarve.base import cores
from seamcarve.batch import render
from tests.pictures import load, noise, save


@pytest.fixture(autouse=True)
def wide_subject(here):
    """A subject as wide as its picture, so that no upright shape can hold it."""
    marks = np.zeros((60, 120), bool)
    marks[2:58, 4:116] = True
    save(here / "in.png", noise(60, 120))
    save(here / "map.png", marks)


@pytest.fixture(params=[1, 2], ids=["one core", "two cores"])
def any_cores(request, monkeypatch):
    monkeypatch.setattr(cores, "available", lambda: request.param)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_harm_to_the_subject_is_one_line_on_stderr(cli):
    ran = cli("in.png --aspect 1:4 --subject map.png --json")
    (record,) = ran.records
    assert (ran.status, ran.err) == (0, f"in_15x60.png: {'; '.join(record['notes'])}.\n")
    assert record["subject_kept"] < 0.95 or record["subject_distortion"] > 0.03


@pytest.mark.usefixtures("any_cores")
def test_strict_fails_each_size_on_its_own(cli, here):
    ran = cli("in.png --aspect 1:4,2:1,1:5,60:31 --subject map.png --strict --json -o out/")
    assert (ran.status, ran.err.count("\n")) == (1, 2)
    assert [each.get("error", "")[:16] for each in ran.records] == [
        "in.png at 15x60:",
        "",
        "in.png at 12x60:",
        "",
    ]
    assert names(here / "out") == ["in_116x60.png", "in_120x60.png"]


@pytest.mark.usefixtures("any_cores")
def test_strict_fails_a_size_in_every_format(cli, here):
    ran = cli("in.png --aspect 1:4,2:1 --subject map.png --strict --format png,jpg -o out")
    failed = [line.split(": ")[1] for line in ran.err.splitlines()]
    assert failed == ["in.png at 15x60 as PNG", "in.png at 15x60 as JPEG"]
    assert names(here / "out") == ["in_120x60.jpg", "in_120x60.png"]


@pytest.mark.usefixtures("any_cores")
@pytest.mark.parametrize(
    ("words", "stems"),
    [
        ("in.png --width 100,90", ["in_w100", "in_w90"]),
        ("in.png --width 100 --visualize-seam", ["in_w100_seams"]),
        ("remove in.png --box 9,9,4,4", ["in_removed"]),
        ("view seams in.png", ["in_seams"]),
    ],
)
def test_a_list_of_formats_equals_separate_runs(cli, here, words, stems):
    words, formats = f"{words} --method carve", ["gif", "webp", "jpg"]
    ran = cli(f"{words} --format gif --format webp,jpg,jpeg -o all")
    assert ran.paths == [f"all/{stem}.{format}" for stem in stems for format in formats]
    for format in formats:
        for path in cli(f"{words} --format {format}").paths:
            assert (here / path).read_bytes() == (here / "all" / path).read_bytes()


def test_formats_share_one_decode_and_one_plan(monkeypatch):
    monkeypatch.setattr(seamcarve.files, "decode", decode := Mock(wraps=seamcarve.files.decode))
    monkeypatch.setattr(render, "edited", edited := Mock(wraps=render.edited))
    written = seamcarve.resize_file_all("in.png", width=[100, 90], format=["avif", "webp"])
    kinds = [(each.width, each.media_type[6:]) for each in written]
    assert kinds == [(100, "avif"), (100, "webp"), (90, "avif"), (90, "webp")]
    assert decode.call_count == 1
    assert [call.args[1] for call in edited.call_args_list] == [[(100, 60), (90, 60)]]


def test_only_the_formats_that_are_missing_are_made_up_for(cli, here):
    words = "in.png --width 100,90 --format png,jpg --skip-existing -o {ext}/{width}.{ext}"
    cli(words)
    (here / "jpg" / "100.jpg").unlink()
    (here / "png" / "90.png").unlink()
    assert cli(words).paths == ["jpg/100.jpg", "png/90.png"]
    assert (load("jpg/100.jpg").shape[1], load("png/90.png").shape[1]) == (100, 90)


@pytest.mark.parametrize("format", ["png,jpg", ["png", "jpg"]])
def test_a_function_that_writes_one_file_refuses_several_formats(format):
    with pytest.raises(seamcarve.OptionError, match="resize_file_all"):
        seamcarve.resize_file("in.png", width=100, format=format)
    with pytest.raises(seamcarve.OptionError, match="resize_file_all"):
        seamcarve.remove_file("in.png", box=(9, 9, 4, 4), format=format)


def test_strict_raises_in_python_once_the_other_sizes_are_written(here):
    options = {"subject": "map.png", "strict": True}
    with pytest.raises(seamcarve.SubjectError, match=r"^in\.png: "):
        seamcarve.resize_file("in.png", "a.png", aspect="1:4", **options)
    with pytest.raises(seamcarve.SubjectError, match="at 15x60"):
        seamcarve.resize_file_all("in.png", "out", aspect="1:4,2:1", **options)
    assert names(here / "out") == ["in_120x60.png"]
    assert not (here / "a.png").exists()


def test_padding_satisfies_strict(cli):
    ran = cli("in.png --aspect 1:2 --subject map.png --strict --pad lime --json")
    assert (ran.status, ran.err) == (0, "")
    assert ran.records[0]["padded"] > 0
    assert load("in_30x60.png")[0, 0].tolist() == [0, 255, 0]


@pytest.mark.parametrize(
    ("pad", "corner"),
    [
        ("transparent", [255, 255, 255, 0]),
        ((9, 8, 7, 100), [9, 8, 7, 100]),
        ("RGBA(9, 8, 7, .4)", [9, 8, 7, 102]),
        ("hsla(0,100%,50%,20%)", [255, 0, 0, 51]),
    ],
)
def test_clear_padding_gives_an_opaque_file_alpha(pad, corner):
    for aspect, name in (("1:2", "padded.png"), ("2:1", "same.png")):
        seamcarve.resize_file("in.png", name, aspect=aspect, subject="map.png", pad=pad)
    padded = load("padded.png")
    assert (padded[0, 0].tolist(), padded[30, 15, 3]) == (corner, 255)
    assert np.array_equal(load("same.png"), load("in.png"))


def test_a_grey_file_is_padded_in_colour(here):
    save(here / "grey.png", load("in.png")[..., 0])
    seamcarve.resize_file(
        "grey.png", "out.png", aspect="1:2", subject="map.png", pad="rgba(0,255,0,1)"
    )
    assert load("out.png")[0, 0].tolist() == [0, 255, 0]


def test_each_picture_has_its_own_mask_and_a_missing_one_fails_alone(cli, here):
    picture, masks = load("in.png"), {}
    for stem, left in (("a", 0), ("b", 90), ("c", None)):
        save(here / "photos" / f"{stem}.png", picture)
        if left is not None:
            masks[stem] = np.zeros((60, 120), bool)
            masks[stem][:, left : left + 30] = True
            save(here / "maps" / f"{stem}.png", masks[stem])
    ran = cli("photos --width 40 --subject maps/{stem}.png -o out/{stem}.png")
    assert (ran.status, names(here / "out")) == (1, ["a.png", "b.png"])
    assert "maps/c.png: cannot read it" in ran.err
    for stem, mask in masks.items():
        expected = seamcarve.resize(picture, width=40, subject=mask)
        assert np.array_equal(load(f"out/{stem}.png"), expected)


@pytest.mark.usefixtures("any_cores")
def test_a_size_that_cannot_be_encoded_leaves_the_earlier_ones(here, monkeypatch):
    encode = seamcarve.files.encode

    def failing(pages, *arguments, **options):
        if pages[0].width == 90:
            raise seamcarve.WriteError("the encoder failed.")
        return encode(pages, *arguments, **options)

    monkeypatch.setattr(seamcarve.files, "encode", failing)
    with pytest.raises(seamcarve.WriteError, match=r"^in\.png: the encoder"):
        seamcarve.resize_file_all("in.png", "out", width=[100, 90, 80], method="carve")
    assert names(here / "out") == ["in_w100.png"]


def test_pictures_of_one_name_in_two_subfolders_have_their_own_masks(cli, here):
    for folder, left in ("x", 0), ("y", 90):
        mask = np.zeros((60, 120), bool)
        mask[:, left : left + 30] = True
        save(here / "shop" / folder / "front.png", load("in.png"))
        save(here / "maps" / folder / "front.png", mask)
    save(here / "shop" / "z" / "side.png", load("in.png"))
    save(here / "maps" / "side.png", mask)
    ran = cli("shop -r --width 40 --protect maps/{stem}.png -o out/")
    assert (ran.status, len(ran.paths)) == (0, 3)
    assert np.array_equal(load("out/x/front_w40.png")[:, :30], load("in.png")[:, :30])
    assert np.array_equal(load("out/y/front_w40.png")[:, -30:], load("in.png")[:, -30:])
