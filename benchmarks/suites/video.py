"""Video: speed beside ffmpeg's fixed crop, memory as clips grow, and heads kept in frame.

The heads are those of the quality benchmark's photos, in the folder `SEAMCARVE_PHOTOS` or `photos`.
`SEAMCARVE_MINUTES` has the lengths of the clips whose memory is measured.
"""

import os
import resource
import subprocess
from pathlib import Path

import numpy as np

from benchmarks import measure
from benchmarks.inputs import FOLDER, PHOTOS
from benchmarks.quality.photos import catalogue
from seamcarve.base.options import Options
from seamcarve.base.progress import ignore
from seamcarve.files.formats import MP4
from seamcarve.video.clip import Clip
from seamcarve.video.filters import small_frames
from seamcarve.video.streams import ENCODERS
from seamcarve.video.survey import survey
from seamcarve.video.track import Track

FFMPEG = "ffmpeg -v error -y"
GRAIN = "noise=alls=6:allf=t"
RATE, SECONDS = 25, 6


def run():
    for part in (speed, memory, quality):
        for name, ours, theirs in part():
            yield {"Measure": name, "seamcarve": ours, "A centre crop": theirs}


def ffmpeg(words, data=None):
    subprocess.run(f"{FFMPEG} {words}".split(), input=data, cwd=FOLDER, check=True)


def in_cpu_time(contender):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def once():
        before = spent()
        contender()
        return measure.Usage(spent() - before)

    return once


def speed():
    pan = f"loop=-1:1,fps=30,crop=1920:1080:60*t:200,format=yuv420p,{GRAIN}"
    ffmpeg(f"-i {PHOTOS}/LadyBird.jpg -vf {pan} -t 10 -preset veryfast -b:v 8M hd.mp4")
    settings = " ".join(f"-{name} {value}" for name, value in ENCODERS["h264"][1].items())
    both = (
        measure.seamcarve("hd.mp4 --aspect 9:16 -o out.mp4", cores=2),
        measure.command(f"{FFMPEG} -i hd.mp4 -vf crop=608:1080 {settings} peer.mp4", cores=2),
    )
    for name, contenders in (("time", both), ("CPU time", map(in_cpu_time, both))):
        ours, theirs = measure.race(*contenders)
        ratio = measure.within(ours.seconds / theirs.seconds, 1.3)
        yield f"{name}, 10 s of 1080p to 9:16", f"{ours}; {ratio}", str(theirs)


def memory():
    for minutes in map(float, os.environ.get("SEAMCARVE_MINUTES", "1 10").split()):
        ffmpeg(f"-stream_loop -1 -i hd.mp4 -t {60 * minutes} -c copy long.mp4")
        words = f"{measure.SEAMCARVE} long.mp4 --aspect 9:16 -o out.mp4"
        yield f"{minutes:g} min of 1080p", str(measure.command(words, cores=2)()), ""


def quality():
    times = np.arange(RATE * SECONDS) / RATE
    # Where the head is to be, as a share of the frame's width, if the photo has room.
    moves = {
        "pans": np.interp(times, [1, 5], [0.15, 0.85]),
        "cuts": np.where(times < 3, 0.2, 0.8),
        "stills": np.full(len(times), 0.25),
    }
    portraits = list(_portraits())
    faced = np.array([each[-1] for each in portraits])
    for name, places in moves.items():
        scores = np.array([_score(*each[:-1], places, name == "cuts") for each in portraits])
        for which, some in (("all", scores), ("with a human face", scores[faced])):
            ours, centre, _ = some.mean(axis=0)
            miss = " **MISS** (97%)" * int(ours < 0.97)
            yield f"whole head, {len(some)} {name}: {which}", f"{ours:.1%}{miss}", f"{centre:.1%}"
        if name != "pans":
            yield f"{name} with a still window", f"{scores[:, 2].sum():.0f} of {len(scores)}", "all"


def _portraits():
    """The photos with one head, which a 9:16 window can hold."""
    folder = Path(os.environ.get("SEAMCARVE_PHOTOS", "photos"))
    for photo in catalogue(folder, "aside") + catalogue(folder, "tuning"):
        heads, pixels = photo.labels().heads, photo.read()
        width = int(min(0.65 * pixels.shape[1], 16 / 9 * len(pixels))) // 32 * 32
        if len(heads) == 1 and pixels.shape[2:] == (3,):
            left, top, right, bottom = heads[0]
            if right - left < 0.9 * width * (9 / 16) ** 2 and bottom - top < width * 9 / 16:
                yield pixels, heads[0], width, len(photo.labels().faces) > 0


def _score(pixels, head, width, places, mirrors):
    """The share of frames with the head in our window, and in the middle one; if ours is still."""
    (left, top, right, bottom), height = head, width * 9 // 16
    xs = np.rint((left + right) / 2 - places * width).astype(int).clip(0, pixels.shape[1] - width)
    y = np.clip(min((top + bottom) // 2 - height // 3, top), 0, len(pixels) - height)
    frames = np.array([pixels[y : y + height, x : x + width] for x in xs])
    lefts, half = left - xs, len(xs) // 2
    if mirrors:  # The second shot is the first in a mirror, so that they are two views.
        frames[half:], lefts[half:] = frames[0, :, ::-1], width - (right - xs[0])
    source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {RATE} -i -"
    encoding = f"-vf format=yuv420p,{GRAIN} -preset ultrafast"
    ffmpeg(f"{source} {encoding} pan.mp4", frames.tobytes())

    clip, options = Clip.of(str(FOLDER / "pan.mp4"), MP4), Options(aspect="9:16")
    shots = survey(small_frames(clip, options, ignore), options)
    track = Track.of(shots, clip.size, options.request.only_size(clip.size), options)
    starts, _, lengths, _ = np.array([window for window, _ in track.boxes()]).T
    held = [
        ((each <= lefts) & (lefts + right - left <= each + lengths)).mean()
        for each in (starts, (width - lengths) // 2)
    ]
    moved = set(np.flatnonzero(np.diff(starts)) + 1)
    return *held, moved <= ({half} if mirrors else set())
