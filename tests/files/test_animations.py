import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from seamcarve.files import Picture, probe
from tests.files.pictures import few_colours, noise, ramp, read, reread, shown, write

each_format = pytest.mark.parametrize("extension", ["gif", "png", "webp"])


def moving_block(places, *, transparent):
    frames = []
    for x, y in places:
        frame = np.dstack([few_colours(), np.full((18, 26), 255, np.uint8)])
        frame[y : y + 5, x : x + 5] = 0 if transparent else 255
        frames.append(frame if transparent else frame[..., :3].copy())
    return frames


@each_format
@settings(max_examples=20)
@given(
    places=st.lists(st.tuples(st.integers(0, 25), st.integers(0, 17)), min_size=1, max_size=4),
    transparent=st.booleans(),
    plays=st.integers(0, 3),
)
def test_frames_delays_and_plays_are_kept(extension, places, transparent, plays):
    frames = moving_block([places[0], *places], transparent=transparent)  # two are identical
    delays = [30 * number for number in range(len(frames))]
    encoded = write(Picture(frames, delays_ms=delays, plays=plays), extension)
    result = read(encoded.data)
    assert np.array_equal(result.frames, frames)
    assert (result.delays_ms, result.plays, encoded.notes) == (delays, plays, [])
    assert probe(io.BytesIO(encoded.data)).frames == len(frames)


@each_format
@pytest.mark.parametrize("transparent", [False, True])
def test_pillow_sees_the_same_animation(extension, transparent):
    frames = moving_block([(1, 1), (1, 1), (7, 3), (20, 13)], transparent=transparent)
    image = Image.open(io.BytesIO(write(Picture(frames, delays_ms=[70] * 4), extension).data))
    assert (image.n_frames, image.info["loop"]) == (4, 0)
    for number, frame in enumerate(frames):
        image.seek(number)
        assert np.array_equal(shown(np.asarray(image.convert("RGBA"))), shown(frame))
        assert image.info["duration"] == 70


@pytest.mark.parametrize("disposal", ["none", "background", "previous"])
def test_gif_patches_are_composited_as_imagemagick_does(disposal, magick):
    patches = "-size 6x5 -page +2+3 xc:red -page +5+4 xc:blue -page +9+9 xc:lime"
    arguments = f"-dispose {disposal} {patches} gif:-".split()
    data = magick.convert(write(few_colours(), "gif").data, *arguments)
    seen = magick.read(data, "gif", (18, 26))
    assert np.allclose([shown(f) for f in read(data).frames], [shown(f) for f in seen])


def test_apng_blends_and_leaves_out_its_poster():
    colours = (9, 9, 9, 255), (255, 0, 0, 255), (0, 0, 255, 51)
    poster, *frames = (Image.new("RGBA", (4, 4), colour) for colour in colours)
    stream = io.BytesIO()
    poster.save(stream, "PNG", save_all=True, append_images=frames, default_image=True, blend=1)
    result = read(stream.getvalue())
    assert [frame[0, 0].tolist() for frame in result.frames] == [[255, 0, 0], [204, 0, 51]]


def test_gif_stays_exact_when_colours_pile_up_over_frames():
    first = np.tile(noise(height=16, width=16), (1, 2, 1))
    second = first.copy()
    second[:, :16:2] = noise(height=16, width=8, seed=1)
    second[:, -1] = 7
    encoded = write(Picture([first, second]), "gif")
    assert encoded.notes == []
    assert np.array_equal(read(encoded.data).frames, [first, second])


def test_apng_keeps_16_bits_and_odd_delays():
    frames = [noise(2, "u2", seed=seed) for seed in range(2)]
    result = reread(Picture(frames, delays_ms=[1000 / 30, 90_000]), "png")
    assert np.array_equal(result.frames, frames)
    assert result.delays_ms == pytest.approx([1000 / 30, 90_000])


def test_gif_says_when_it_rounds_delays():
    encoded = write(Picture([few_colours()] * 2, delays_ms=[33, 48]), "gif")
    assert (read(encoded.data).delays_ms, encoded.notes) == ([30, 50], ["delays rounded to 10 ms"])


@pytest.mark.parametrize("extension", ["webp", "avif"])
def test_lossy_animations_keep_every_frame(extension):
    frames = [ramp(), ramp(), ramp()[::-1].copy()]
    result = reread(Picture(frames, delays_ms=[40, 50, 60]), extension, quality=90)
    assert result.delays_ms == [40, 50, 60]
    assert np.abs(np.array(result.frames, float) - frames).mean() < 3


def test_an_avif_animation_has_no_date():
    data = write(Picture([ramp()] * 2), "avif").data
    start = data.index(b"mvhd") + 8
    assert data[start : start + 8] == bytes(8)
