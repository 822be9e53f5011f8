import numpy as np
import pytest
from PIL import Image, ImageSequence

import seamcarve
from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.video.survey import Frame, survey
from tests.video.clips import RADIUS, disc_at, film, frames_of, needs_ffmpeg, red, shown

pytestmark = needs_ffmpeg
DARK = (20, 60, 40)


def centres(frames):
    return np.array([np.nonzero(each)[1].mean() for each in red(frames)])


def test_the_window_follows_a_disc_in_each_shape(cli):
    film("a.mp4", [disc_at(x) for x in np.linspace(35, 220, 50)])
    assert cli("a.mp4 --aspect 9:16,1:1").paths == ["a_80x144.mp4", "a_144x144.mp4"]
    for width in (80, 144):
        frames = frames_of(f"a_{width}x144.mp4", width)
        assert len(frames) == 50
        assert shown(frames).min() > 0.9


def test_it_follows_downwards_too(cli):
    film("a.mp4", [disc_at(x).swapaxes(0, 1) for x in np.linspace(35, 220, 50)])
    cli("a.mp4 --size 144x80 -o b.mp4")
    assert shown(frames_of("b.mp4", 144, 80)).min() > 0.9


def test_it_jumps_on_the_very_frame_of_a_cut_and_not_for_a_flash(cli):
    frames = [disc_at(40)] * 13 + [disc_at(210, DARK)] * 14
    frames[20] = disc_at(100, (255, 255, 255))
    film("a.mp4", frames)
    cli("a.mp4 --aspect 9:16 -o b.mp4")
    frames = frames_of("b.mp4", 80)
    assert shown(frames)[20] < 0.9
    frames = np.delete(frames, 20, axis=0)
    assert shown(frames).min() > 0.9
    assert max(np.ptp(centres(frames[:13])), np.ptp(centres(frames[13:]))) < 0.5


def test_a_change_of_light_is_no_cut():
    lit = np.random.default_rng(0).integers(0, 150, (3, 18, 32))
    canvas = Canvas([disc_at(100)])
    colours = [lit] * 5 + [lit + 60] * 5 + [lit[:, ::-1]] * 5
    frames = [Frame(n / 10, each, lambda: canvas) for n, each in enumerate(colours)]
    assert [len(shot.times) for shot in survey(frames, Options())] == [10, 5]


@pytest.mark.parametrize(("focus", "x"), [("16%,50%", 40), ("216,72", 216)])
def test_a_focus_picks_one_of_two_and_a_dry_run_says_so(cli, here, focus, x):
    film("a.mp4", [np.hstack([disc_at(40)[:, :128], disc_at(216)[:, 128:]])] * 5)
    (record,) = cli("a.mp4 --aspect 9:16 --method crop --dry-run --json --focus", focus).records
    left, _, width, _ = record["window"]
    assert left <= x - RADIUS < x + RADIUS <= left + width
    assert 0 <= record["risk"] <= 1
    assert [each.name for each in here.iterdir()] == ["a.mp4"]


@pytest.mark.parametrize("pad", ["blur", "blue"])
def test_what_cannot_fit_is_padded_or_fails_strict(cli, here, pad):
    film("a.mp4", [np.hstack([disc_at(40)[:, :128], disc_at(216)[:, 128:]])] * 5)
    words = "a.mp4 --aspect 9:16 --focus 5%,30%,90%,40% -o b.mp4"
    assert "at 0:00 the subject is cut" in cli(words, "--strict").err
    assert not (here / "b.mp4").exists()
    assert cli(words, "--strict", "--pad", pad).status == 0
    frames = frames_of("b.mp4", 80)
    assert len(frames) == 5
    assert red(frames)[-1, :, :25].any()
    assert red(frames)[-1, :, 55:].any()
    corner = (0, 0, 255) if pad == "blue" else (170, 190, 210)
    assert abs(frames[:, 2, 2] - np.array(corner)).max() < 12


def test_letterbox_bars_go_first(cli):
    frame = disc_at(190)
    frame[:20] = frame[-20:] = 0
    film("a.mp4", [frame] * 5)
    cli("a.mp4 --aspect 1:1 -o b.mp4")
    assert frames_of("b.mp4", 144)[..., 2].mean(axis=2).min() > 100


def animated(path, frames):
    first, *rest = map(Image.fromarray, frames)
    first.save(path, save_all=True, append_images=rest, duration=80, lossless=True)


def frames_in(path):
    with Image.open(path) as file:
        return np.array([each.convert("RGB") for each in ImageSequence.Iterator(file)])


@pytest.mark.parametrize(("name", "more"), [("a.gif", {}), ("a.webp", {"strict": True})])
def test_an_animation_follows_what_one_window_would_lose(here, name, more):
    animated(name, [disc_at(x) for x in np.linspace(35, 220, 12)])
    seamcarve.resize_file(name, "b.png", size="80x144", method="crop", **more)
    assert shown(frames_in("b.png")).min() > 0.9


def test_an_animation_that_one_plan_holds_keeps_that_plan(here):
    frames = [disc_at(x) for x in (170, 180, 190)]
    animated("a.png", frames)
    seamcarve.resize_file("a.png", "b.png", width=144)
    assert np.array_equal(frames_in("b.png"), seamcarve.resize_frames(frames, width=144))
