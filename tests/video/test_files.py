import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import seamcarve
from seamcarve import batch
from seamcarve.studio import Album
from tests.pictures import noise, save
from tests.video.clips import disc_at, ffmpeg, film, frames_of, needs_ffmpeg, probed, red, shown

pytestmark = needs_ffmpeg
SOUND = "-f lavfi -i sine=d=0.5"


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "a.mp4"
    film(path, words=f"{SOUND} -metadata title=Ours -metadata artist=Ann")
    return path


@pytest.fixture
def clip(here, master):
    shutil.copy(master, here)
    return here / "a.mp4"


def packets(path, streams):
    words = f"-select_streams {streams} -show_data_hash md5 -show_entries packet=pts_time,data_hash"
    return [(float(each["pts_time"]), each["data_hash"]) for each in probed(path, words)["packets"]]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.mp4", "-c:v libx264 -c:s mov_text"),
        ("a.mov", "-c:v prores_ks -pix_fmt yuv422p10le -c:a pcm_s16le -c:s mov_text"),
        ("a.mkv", "-c:v ffv1 -c:a flac -c:s srt"),
        ("a.mkv", "-c:v libaom-av1 -cpu-used 8 -c:a aac -c:s ass"),
        ("a.webm", "-c:v libvpx-vp9 -c:a libopus -c:s webvtt"),
        ("a.webm", "-c:v libvpx -c:a libvorbis -c:s webvtt"),
    ],
)
def test_container_codec_sound_subtitles_and_chapters_stay(cli, here, name, words):
    (here / "a.srt").write_text("1\n00:00:00,100 --> 00:00:00,400\nHello\n")
    (here / "a.txt").write_text(";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=3\ntitle=A\n")
    film(name, words=f"{SOUND} -i a.srt -i a.txt -metadata:s:a language=fin {words}")
    before, copied = probed(name), [packets(name, kind) for kind in "as"]
    assert cli(f"{name} --aspect 1:1 --in-place") == (0, f"{name}\n", "")
    after = probed(name)
    for old, new in zip(before["streams"], after["streams"], strict=True):
        for key in ("codec_name", "pix_fmt", "disposition"):
            assert old.get(key) == new.get(key)
    assert after["streams"][1]["tags"]["language"] == "fin"
    assert [each["tags"]["title"] for each in after["chapters"]] == ["A"]
    assert [packets(name, kind) for kind in "as"] == copied
    assert shown(frames_of(name, 144)).min() > 0.9


def test_uneven_timestamps_stay(cli):
    film(
        "a.mp4", words="-vf settb=1/1000,setpts=N*N*37 -fps_mode passthrough -enc_time_base 1/1000"
    )
    cli("a.mp4 --aspect 1:1 -o b.mp4")
    old, new = (sorted(time for time, _ in packets(name, "v")) for name in ("a.mp4", "b.mp4"))
    assert new == old == [0, 0.037, 0.148, 0.333, 0.592]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_video_is_shown_the_same_way_up(cli, degrees):
    film("flat.mp4", [np.roll(disc_at(190), 40, axis=0)] * 2)
    ffmpeg(f"-i flat.mp4 -c copy -metadata:s:v rotate={degrees} a.mp4")
    (record,) = cli("a.mp4 --aspect 1:1 -o b.mp4 --json").records
    x, y, width, height = record["window"]
    upright = frames_of("a.mp4", *((256, 144) if degrees == 180 else (144, 256)))
    expected = red(upright[:, y : y + height, x : x + width])
    assert (expected != red(frames_of("b.mp4", 144))).sum() < expected.sum() / 10


def test_wide_pixels_keep_a_disc_round(cli):
    film("a.mp4", words="-vf scale=128:144,setsar=2")
    assert cli("a.mp4 --aspect 1:1").paths == ["a_144x144.mp4"]
    assert probed("a_144x144.mp4")["streams"][0].get("sample_aspect_ratio", "1:1") == "1:1"
    assert shown(frames_of("a_144x144.mp4", 144)) == pytest.approx(1, abs=0.1)


def test_ten_bit_hdr_keeps_its_tags_and_its_levels(cli):
    tags = "-color_primaries bt2020 -color_trc smpte2084 -colorspace bt2020nc"
    display = "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50)"
    hdr = f"-x265-params log-level=none:master-display={display}:max-cll=900,300"
    film("a.mp4", words=f"-c:v libx265 -pix_fmt yuv420p10le {tags} {hdr}")
    assert cli("a.mp4 --aspect 1:1 -o b.mp4").err == ""
    old, new = (probed(name, "-show_frames")["frames"][0] for name in ("a.mp4", "b.mp4"))
    for key in ("pix_fmt", "color_range", "color_primaries", "color_transfer", "color_space"):
        assert new[key] == old[key]
    old, new = ([each for each in f["side_data_list"] if len(each) > 1] for f in (old, new))
    assert len(old) == 2
    assert new == old
    assert "and its HDR mastering display" in cli("a.mp4 --size 128x72 -o b.webm").err
    (stream,) = probed("b.webm")["streams"]
    assert (stream["pix_fmt"], stream["color_transfer"]) == ("yuv420p10le", "smpte2084")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("-pix_fmt yuvj420p", "b.mp4"),
        ("-pix_fmt yuvj420p", "b.webm"),
        ("-colorspace bt709 -color_range tv", "b.mp4"),
        ("-c:v qtrle -pix_fmt rgb24", "b.mp4"),
    ],
)
def test_colours_do_not_shift(cli, words, name):
    film("a.mov", [disc_at(190, (40, 230, 90))] * 2, words)
    cli("a.mov --size 72x72 -o", name)
    old, new = frames_of("a.mov", 256)[0, 4, 4], frames_of(name, 72, 72)[0, 4, 4]
    assert abs(old.astype(int) - new).max() <= 2


def test_closed_captions_stay_in_h264_and_are_named_elsewhere(cli, here):
    film("a.h264", words="-bf 0")
    caption = b"GA94\x03\x41\x00\xfc\x94\x20"
    sei, keyframe = b"\0\0\1\6\4\x0e\xb5\0\x31" + caption + b"\xff\x80", b"\0\0\1\x65"
    raw = here / "a.h264"
    raw.write_bytes(raw.read_bytes().replace(keyframe, sei + keyframe, 1))
    ffmpeg("-i a.h264 -c copy a.mp4")
    assert cli("a.mp4 --size 128x72 -o b.mp4").err == ""
    assert caption in (here / "b.mp4").read_bytes()
    assert "closed captions" in cli("a.mp4 --size 128x72 -o b.webm").err


def test_what_is_left_out_is_named_and_stops_in_place(cli, here):
    film("a.mkv", words="-map 0 -map 0 -c:v mpeg4")
    before = (here / "a.mkv").read_bytes()
    lost = "its codec (mpeg4 becomes h264) and its video track 2"
    assert f"left out {lost}" in cli("a.mkv --width 100").err
    assert f"would lose {lost}" in cli("a.mkv --width 100 --in-place").err
    assert (here / "a.mkv").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "kept"),
    [("", {"title", "artist"}), ("--strip", set()), ("--strip --keep-credit", {"artist"})],
)
def test_tags_stay_unless_stripped(cli, clip, words, kept):
    cli(f"a.mp4 --width 100 -o b.mp4 {words}")
    assert probed("b.mp4")["format"]["tags"].keys() & {"title", "artist"} == kept


def test_a_tag_that_is_not_utf8_keeps_its_bytes(cli, clip):
    clip.write_bytes(clip.read_bytes().replace(b"Ours", b"Caf\xe9"))
    cli("a.mp4 --width 100 -o b.mp4")
    assert b"Caf\xe9" in clip.with_name("b.mp4").read_bytes()


def test_sizes_are_even_and_formats_and_update_work(cli, clip):
    ran = cli("a.mp4 --size 101x101 --format mov")
    assert (ran.paths, "must be even" in ran.err) == (["a_100x100.mov"], True)
    assert probed("a_100x100.mov")["format"]["tags"]["major_brand"].strip() == "qt"
    assert "Skipped 1" in cli("a.mp4 --size 101x101 --format mov --update").err
    assert cli("a.mp4 --size 500x500 --no-enlarge").paths == ["a_144x144.mp4"]


def test_a_folder_gives_its_videos_only_when_asked(cli, clip):
    save(clip.parent / "p.png", noise(20, 30))
    ran = cli(". --width 16")
    assert (ran.paths, "Add --video" in ran.err) == (["./p_w16.png"], True)
    for _ in "first", "again, with its own results there":
        assert cli(". --width 16 --video").paths == ["./a_w16.mp4", "./p_w16.png"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.mp4 --width 90 --method carve", "shimmer"),
        ("a.mp4 --width 90 --max-bytes 20k", "--max-bytes is for pictures"),
        ("a.mp4 --width 90 --protect-box 1,1,5,5", "Use --focus"),
        ("a.mp4 --width 90 --no-crop", "Add --pad"),
        ("a.mp4 --width 90 -o -", "only be written to a file"),
        ("a.mp4 --width 90 -o b.gif", "cannot become GIF"),
        ("a.mp4 --width 90 -o b.webm", "cannot hold its aac sound"),
        ("a.mp4 --width 90 -o /dev/null", "only be written to a file"),
        ("remove a.mp4 --box 1,1,5,5", "only be resized"),
        ("view energy a.mp4", "only be resized"),
    ],
)
def test_what_cannot_be_done_is_refused_in_one_line(cli, clip, words, cause):
    ran = cli(words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err
    assert os.listdir() == ["a.mp4"]


def test_python_takes_paths_and_reports_progress(clip, samples):
    seen = []
    written = seamcarve.resize_file(clip, "b.mkv", aspect="1:1", progress=seen.append)
    assert (written.media_type, probed("b.mkv")["streams"][0]["width"]) == ("video/matroska", 144)
    assert (seen, seen[-1]) == (sorted(seen), 1)
    with pytest.raises(seamcarve.ReadError, match="from the path"):
        seamcarve.resize_file(clip.read_bytes(), "c.mp4", width=90)
    with pytest.raises(seamcarve.OptionError, match="cannot become a video"):
        seamcarve.resize_file(samples / "rocket.jpg", "c.mp4", width=90)
    with pytest.raises(seamcarve.OptionError, match="a review shows no video"):
        Album(["a.mp4"], batch.Options(aspect="1:1"))


def test_another_process_replaces_a_video_only_once(clip):
    (job,) = batch.plan(["a.mp4"], batch.Task(batch.Options(width="50%")), in_place=True).jobs
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        (first,), (second,) = batch.run_all([job, job], executor, at_once=1)
    assert (first.output, probed("a.mp4")["streams"][0]["width"]) == ("a.mp4", 128)
    assert "changed after the command began" in second.error


@pytest.mark.parametrize("harm", ["cut", "garbled"])
@pytest.mark.parametrize(
    ("name", "words"), [("a.mp4", ""), ("a.mp4", "-movflags faststart"), ("a.mkv", "")]
)
def test_a_damaged_clip_gets_one_line_and_no_output(cli, here, name, words, harm):
    film(name, np.random.default_rng(0).integers(0, 256, (8, 64, 96, 3), np.uint8), words)
    data = (here / name).read_bytes()
    start = len(data) * 2 // 3
    rest = b"\xff" * 3000 + data[start + 3000 :] if harm == "garbled" else b""
    (here / name).write_bytes(data[:start] + rest)
    ran = cli(f"{name} --aspect 1:1")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert f"{name}: the video is damaged or cut short" in ran.err
    assert os.listdir() == [name]


def test_a_playlist_is_not_followed(cli, clip):
    (clip.parent / "list.mp4").write_text("ffconcat version 1.0\nfile a.mp4\n")
    assert cli("list.mp4 --width 90").status == 1
    assert sorted(os.listdir()) == ["a.mp4", "list.mp4"]


def test_ctrl_c_leaves_nothing(clip, here):
    ffmpeg("-stream_loop 2000 -i a.mp4 -an -c copy long.mp4")
    command = [sys.executable, "-m", "seamcarve", "long.mp4", "--size", "512x288"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not list(here.glob(".*.part")):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, sorted(os.listdir())) == (130, ["a.mp4", "long.mp4"])


def test_a_write_that_fails_half_way_leaves_the_input_as_it_was(clip):
    before = clip.read_bytes()
    limited = ["prlimit", "--fsize=2000", sys.executable, "-B", "-m", "seamcarve"]
    words = ["a.mp4", "--size", "128x72", "--in-place"]
    ran = subprocess.run([*limited, *words], capture_output=True, text=True)
    assert ran.stderr == "Error: a.mp4: cannot write it: file too large.\n"
    assert (clip.read_bytes(), os.listdir()) == (before, ["a.mp4"])


def test_without_pyav_a_video_says_what_to_install_and_a_picture_loads_none_of_this(clip, samples):
    code = f"""if True:
        import sys; sys.modules["av"] = None
        from seamcarve.cli import run
        assert run([{str(samples / "rocket.jpg")!r}, "--width", "400", "-o", "b.jpg"]) == 0
        assert not [name for name in sys.modules if "video" in name]
        sys.exit(run(["a.mp4", "--width", "90"]))"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "a.mp4: a video needs av. Run pip install 'seamcarve[video]'." in ran.stderr
