import os
import stat

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from seamcarve import OptionError, batch
from seamcarve.base.options import Options
from seamcarve.base.task import Task
from tests.pictures import load, noise, save


@pytest.fixture(autouse=True)
def photos(here):
    for name in ("a.png", "b.JPG", "trip/c.png", ".hidden.png"):
        save(here / "photos" / name)
    (here / "photos" / "notes.txt").write_text("not a picture")


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "paths"),
    [
        ("photos", "photos/a_w20.png photos/b_w20.JPG"),
        ("photos -r -o out", "out/a_w20.png out/b_w20.JPG out/trip/c_w20.png"),
        ("photos/a.png -o new/", "new/a_w20.png"),
        (
            "photos -r -o {width}x{height}/{stem}.webp",
            "20x20/a.webp 20x20/b.webp 20x20/trip/c.webp",
        ),
        ("photos -o {ext}/{stem}{ext}", "png/a.png JPG/b.JPG"),
        ("photos/a.png -o {{stem}}{1}.{ext}", "{stem}{1}.png"),
    ],
)
def test_where_outputs_go(cli, here, words, paths):
    before = tree(here)
    assert cli(f"{words} --width 20 --dry-run").paths == paths.split()
    assert tree(here) == before
    assert cli(f"{words} --width 20").paths == paths.split()
    assert tree(here).keys() - before.keys() == {here / path for path in paths.split()}


@pytest.mark.parametrize(
    "words",
    [
        "photos --width 50%",
        "photos --aspect 1:1 -r",
        "photos --width 9,20 -r -o photos/small/",
        "photos --width 20 -o photos/{stem}_small.webp",
        "photos --visualize-seam",
        "remove photos --box 1,1,2,2 --shrink",
        "view energy photos",
    ],
)
def test_a_second_run_does_not_take_the_first_runs_outputs(cli, words):
    first = cli(words)
    assert first.status == 0
    assert cli(words)[:2] == first[:2]


@pytest.mark.parametrize(
    "words",
    [
        "photos -o out.png",
        "photos photos/a.png",
        "photos/a.png photos/a_w20.png",
        "photos",
        "photos/trip -o photos/trip/{stem}.{ext}",
        "photos/a.png -o link.png",
        "photos/a.png --protect photos/b.JPG -o photos/b.JPG",
        "photos/a.png photos/b.JPG -o -",
    ],
)
def test_clashes_are_refused_before_any_work(cli, here, words):
    save(here / "photos" / "a_w20.png", noise(33, 44))  # Named like an output, but no output.
    (here / "link.png").symlink_to("photos/a.png")
    before = tree(here)
    ran = cli(f"{words} --width 20")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert tree(here) == before


@pytest.mark.parametrize(
    "words",
    [
        "remove photos --box 1,1,2,2 -o photos/b.JPG",
        "photos --visualize-seam -o photos/b.JPG",
        "photos --width 30 -o photos/b.JPG",
        "photos --width 30 -o photos/a.webp",
        "photos --width 30 -o photos/{stem}.webp",
    ],
)
def test_a_picture_that_only_looks_like_an_output_is_never_replaced(cli, here, words):
    save(here / "photos" / "a.webp", noise(20, 30, seed=1))
    before = tree(here)
    cli(words)
    assert before.items() <= tree(here).items()


def test_a_second_run_leaves_conversions_as_they_are(cli):
    assert len(cli("photos --width 20 -o photos/{stem}.webp").paths) == 2
    assert cli("photos --width 20 -o photos/{stem}.webp")[:2] == (0, "")


def test_what_was_written_before_a_failure_is_reported(cli, here):
    (here / "12").write_text("a file where a folder is wanted")
    ran = cli("photos/a.png --width 9,12 --json -o {width}/a.png")
    assert [record.get("output") for record in ran.records] == ["9/a.png", None]


def test_one_bad_file_stops_no_other(cli, here):
    (here / "photos" / "aa.jpg").write_bytes((here / "photos" / "b.JPG").read_bytes()[:-99])
    ran = cli("gone.png photos --width 20 --method carve --json")
    assert ran.status == 1
    assert [list(record)[:8] for record in ran.records] == [
        ["input", "error"],
        ["input", "output", "width", "height", "seams", "cropped", "scaled", "seconds"],
    ] * 2
    assert ran.err.count("Error: ") == 2


def test_an_empty_folder_is_reported(cli, here):
    (here / "none").mkdir()
    assert "no pictures in this folder" in cli("none --width 9").err


def test_skip_existing_does_only_what_is_missing(cli, here):
    (here / "photos" / "a_w9.png").write_bytes(b"kept")
    ran = cli("photos/a.png --width 9,20 --skip-existing")
    assert ran.paths == ["photos/a_w20.png"]
    assert load(ran.paths[0]).shape == (20, 20, 3)
    assert (here / "photos" / "a_w9.png").read_bytes() == b"kept"


def test_in_place_keeps_permissions_and_does_not_wear_the_picture(cli, here):
    path = here / "photos" / "b.JPG"
    path.chmod(0o604)
    assert cli("photos/b.JPG --aspect 2:3 --in-place").paths == ["photos/b.JPG"]
    assert (load(path).shape, stat.S_IMODE(path.stat().st_mode)) == ((20, 13, 3), 0o604)
    once = path.read_bytes()
    assert cli("photos/b.JPG --aspect 2:3 --in-place")[:2] == (0, "")
    assert path.read_bytes() == once
    assert cli("photos/b.JPG --width 50% --in-place --skip-existing").status == 2


@pytest.mark.parametrize(
    ("stem", "shown"),
    [
        ("two words", "two words"),
        ("{stem}{width}", "{stem}{width}"),
        ("-dash", "-dash"),
        ("new\nline\x1b[2J", "new\\nline\\x1b[2J"),
        (os.fsdecode(b"caf\xe9"), os.fsdecode(b"caf\xe9")),
    ],
)
def test_odd_names_work_and_stay_text(cli, here, stem, shown):
    save(here / f"{stem}.png")
    assert cli("--width 20 -o {stem}.bmp --", f"{stem}.png").paths == [f"{shown}.bmp"]
    (record,) = cli("--width 20 --json --", f"{stem}.png").records
    assert (record["input"], load(record["output"]).shape) == (f"{stem}.png", (20, 20, 3))
    complaint = cli("--width 20 --", f"{stem}.gone").err
    assert complaint.removesuffix("\n").isprintable()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(["{", "}", "{stem}", "{ext}", "stem", ".", "/", "\\1", ".png", "-"]))
)
def test_any_template_is_understood_or_refused(parts):
    try:
        plan = batch.plan(["photos/a.png"], Task(Options(width=9)), "".join(parts))
    except OptionError as error:
        plan = str(error)
    assert isinstance(plan, str) or len(plan.jobs) + len(plan.failed) == 1


def test_what_other_commands_wrote_in_a_folder_is_not_an_input(cli):
    for words, suffix in [
        ("photos --width 25", "w25.png"),
        ("photos --width 20 --format webp", "w20.webp"),
        ("photos --height 50%", "h10.png"),
        ("photos --aspect 1:1", "20x20.png"),
        ("remove photos --box 1,1,2,2 --shrink", "removed.png"),
        ("photos --width 9 --visualize-seam", "w9_seams.png"),
        ("view energy photos", "energy.png"),
        ("view steps photos", "steps.gif"),
        ("photos --width 15", "w15.png"),
    ]:
        ran = cli(words)
        assert (ran.status, len(ran.paths), ran.paths[0]) == (0, 2, f"photos/a_{suffix}")
    (note,) = batch.plan(["photos"], Task(Options(width=15))).notes
    assert "Passed over 16 " in note
    assert cli("photos/a_w25.png --width 9").paths == ["photos/a_w25_w9.png"]


@pytest.mark.parametrize(
    "output", ["photos/{stem}-{width}.png", "photos/{width}/{stem}.{ext}", "photos/{size}/"]
)
def test_earlier_sizes_in_the_same_tree_are_not_inputs(cli, output):
    for width in 25, 20, 15:
        ran = cli(f"photos -r --width {width} -o", output.replace("{size}", str(width)))
        assert (ran.status, len(ran.paths)) == (0, 3)


@pytest.mark.parametrize("name", ["a_w400.png", "a_steps.png", "a_energy.jpg", "z_w30.png"])
def test_a_picture_whose_name_does_not_fit_a_result_is_an_input(cli, here, name):
    save(here / "photos" / name)
    assert len(cli("photos --width 20").paths) == 3


@pytest.mark.parametrize("source", ["photos/b.JPG", "photos"])
def test_a_picture_that_differs_only_in_its_extension_is_replaced_on_request(cli, here, source):
    (here / "photos" / "a.png").unlink()
    own = save(here / "photos" / "b.png", noise(33, 44))
    before, words = own.read_bytes(), f"{source} --width 20 -o photos/{{stem}}.png"
    ran = cli(words)
    assert (ran.status, "--overwrite" in ran.err) == (2, True)
    assert cli(f"{words} --skip-existing")[:2] == (0, "")
    assert own.read_bytes() == before
    assert cli(f"{words} --overwrite").paths == ["photos/b.png"]
    assert load(own).shape == (20, 20, 3)


def test_overwrite_does_not_replace_an_input_that_was_named(cli, here):
    save(here / "photos" / "b.png", noise(33, 44))
    assert cli("photos/b.JPG photos/b.png --width 20 -o photos/{stem}.png --overwrite").status == 2


def test_files_are_told_apart_on_a_drive_with_no_inode_numbers(cli, monkeypatch):
    real_stat = os.stat

    def without_inode(path, **options):
        status = real_stat(path, **options)
        return os.stat_result([status[0], 0, *status[2:]], {"st_mtime_ns": status.st_mtime_ns})

    monkeypatch.setattr(os, "stat", without_inode)
    for _ in range(2):
        assert len(cli("photos -r --width 20 -o out").paths) == 3
    assert cli("photos/a.png --width 20 -o photos/../photos/a.png").status == 2


def test_each_pictures_own_mask_is_neither_an_input_nor_an_output(cli, here):
    for stem in "ab":
        save(here / "photos" / f"{stem}_mask.png", noise(20, 30, 0))
    words = "photos --width 20 --weight photos/{stem}_mask.png"
    assert cli(words).paths == ["photos/a_w20.png", "photos/b_w20.JPG"]
    assert cli(f"{words} -o photos/{{stem}}_mask.png").status == 2


@pytest.mark.parametrize(
    ("words", "paths"),
    [
        ("photos --format webp", "photos/a_w20.webp photos/b_w20.webp"),
        ("photos --format jpeg -o out/{stem}.{ext}", "out/a.jpg out/b.jpg"),
        ("photos/a.png --format webp -o bare", "bare"),
        ("photos/a.png --aspect 1:1,2:1 -o out", "out/a_20x20.png out/a_20x10.png"),
        ("photos/a.png --format webp -o a.png", ""),
        ("photos/a.png --format webp --in-place", ""),
    ],
)
def test_names_follow_the_format_and_each_aspect(cli, words, paths):
    assert cli(f"{words} --width 20")[:2] == (
        0 if paths else 2,
        "".join(f"{path}\n" for path in paths.split()),
    )


def test_one_line_counts_the_pictures_in_a_folder_that_cannot_be_read(cli, here):
    for name in "b.CR2", "d.nef", "trip/e.nef":
        (here / "photos" / name).write_bytes(b"raw")
    ran = cli("photos -r --width 20")
    assert (ran.status, len(ran.paths)) == (0, 3)
    (line,) = (line for line in ran.err.splitlines() if "cannot be read" in line)
    assert line.startswith("Passed over 3 of a kind that cannot be read (.cr2, .nef)")


def test_on_a_mac_names_that_differ_in_case_or_accents_clash(here, monkeypatch):
    inputs = [str(save(here / name)) for name in ("x/Café.png", "y/cafe\u0301.png")]
    assert len(batch.plan(inputs, Task(Options(width=9)), "out/").jobs) == 2
    monkeypatch.setattr("sys.platform", "darwin")
    with pytest.raises(OptionError, match="both go here"):
        batch.plan(inputs, Task(Options(width=9)), "out/")


def test_a_format_that_is_only_read_gives_png_and_is_never_replaced(cli, here):
    for name in "a.ico", "icon.ico":
        Image.fromarray(noise(32, 32)).save(here / "photos" / name)
    ran = cli("photos --width 20")
    assert ran.paths == ["photos/a_w20.png", "photos/b_w20.JPG", "photos/icon_w20.png"]
    assert "such as photos/a.ico" in ran.err
    before = tree(here)
    ran = cli("photos/icon.ico --width 20 --in-place")
    assert (ran.status, "can only be read" in ran.err, tree(here)) == (1, True, before)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("x.png x.jpg --width 9 --format webp -o out/", "Rename one"),
        ("x.png --aspect 1:1,1:2 --width 9 -o {stem}-{width}.png", "{width} and {height}"),
        ("x.png y.png --width 9 -o z.png", "template with {stem}"),
    ],
)
def test_the_advice_for_a_clash_fits_its_cause(cli, here, words, advice):
    for name in "x.png", "x.jpg", "y.png":
        save(here / name)
    ran = cli(words)
    assert (ran.status, advice in ran.err) == (2, True)
