"""Tiny clips with a known answer, made and read back by the system's own FFmpeg."""

import json
import shlex
import shutil
import subprocess

import numpy as np
import pytest

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
WIDTH, HEIGHT, RADIUS = 256, 144, 18


def disc_at(x, ground=(170, 190, 210)):
    rows, columns = np.indices((HEIGHT, WIDTH))
    inside = np.hypot(rows - HEIGHT / 2, columns - x) < RADIUS
    return np.where(inside[..., None], (220, 30, 30), ground).astype(np.uint8)


def red(frames):
    return np.asarray(frames)[..., 0].astype(int) - np.asarray(frames)[..., 1] > 95


def shown(frames):
    """The share of the disc in each frame."""
    return red(frames).sum(axis=(1, 2)) / red(disc_at(100)).sum()


def ffmpeg(words, data=None):
    command = ["ffmpeg", "-v", "error", "-y", *shlex.split(words)]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def film(path, frames=None, words="", rate=10):
    frames = np.array([disc_at(190)] * 5 if frames is None else frames)
    _, height, width, _ = frames.shape
    source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i -"
    pixels = "" if "-pix_fmt" in words else "-pix_fmt yuv420p"
    ffmpeg(f"{source} {words} {pixels} {path}", frames.tobytes())


def probed(path, words="-show_streams -show_format -show_chapters"):
    command = ["ffprobe", "-v", "error", "-of", "json", *shlex.split(words), path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def frames_of(path, width, height=HEIGHT):
    """As a player shows them."""
    data = ffmpeg(f"-i {path} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -")
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 3)
