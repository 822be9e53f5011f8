"""Pictures and short cuts for the tests of the files layer."""

import io
import struct

import numpy as np
import pytest
from PIL import Image

from seamcarve.files import Picture, decode, encode, format_for


def noise(channels=3, dtype=np.uint8, *, height=18, width=26, seed=0):
    shape = (height, width) if channels == 1 else (height, width, channels)
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return random.random(shape).astype(dtype)
    return random.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def ramp(height=32, width=48):
    """Smooth RGB, which a lossy format keeps closely."""
    y, x = np.mgrid[:height, :width]
    return np.dstack([x * 255 // width, y * 255 // height, x + y]).astype(np.uint8)


def few_colours(count=16, *, seed=0):
    return noise(height=1, width=count)[0][noise(1, seed=seed).astype(int) % count]


def write(picture, extension, **options):
    """Encode a picture, or an array as one."""
    if extension == "heic":
        pytest.importorskip("pillow_heif")
    pages = [picture if isinstance(picture, Picture) else Picture([picture])]
    return encode(pages, format_for(extension), **options)


def saved(image, kind, **options):
    """What Pillow writes for its own image, or for an array."""
    stream = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(
        stream, kind, **options
    )
    return stream.getvalue()


def psd(mode, planes, layers=0, resources=(), tagged=b""):
    count, height, width = np.shape(planes)
    blocks = b"".join(struct.pack(">4sH2xI", b"8BIM", n, len(b)) + b for n, b in resources)
    header = struct.pack(">4sH6xHIIHH4xI", b"8BPS", 1, count, height, width, 8, mode, len(blocks))
    section = struct.pack(">Ih", 2, layers) + (tagged and bytes(4) + tagged)
    return (
        header + blocks + len(section).to_bytes(4) + section + bytes(2) + np.uint8(planes).tobytes()
    )


def read(data):
    (picture,) = decode(data)
    return picture


def reread(picture, extension, **options):
    return read(write(picture, extension, **options).data)


def rgba(frame):
    """Any grey or RGB frame as RGBA from 0 to 1."""
    top = 1 if frame.dtype.kind == "f" else np.iinfo(frame.dtype).max
    planes = np.atleast_3d(frame) / top
    if planes.shape[2] % 2:
        planes = np.dstack([planes, np.ones(planes.shape[:2])])
    return planes[..., [0, 0, 0, 1]] if planes.shape[2] == 2 else planes


def shown(frame):
    """Premultiplied RGBA from 0 to 255: colour under transparency does not count."""
    planes = rgba(frame)
    return 255 * np.dstack([planes[..., :3] * planes[..., 3:], planes[..., 3]])
