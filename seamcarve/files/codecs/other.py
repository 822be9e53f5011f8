"""The less common formats, by imageio: pixels only.

It is given bytes, since it would fetch a name that looks like a URL, and only files that Pillow
takes for one of these formats, since Pillow reads some others by running a program.
"""

import io
from collections.abc import Sequence
from typing import BinaryIO

import imageio.v3 as imageio
from PIL import Image

from seamcarve.files.codecs import Encoding, Layout, pillow
from seamcarve.files.picture import Picture

_PILLOW_FORMATS = ("JPEG2000", "QOI", "TGA")


def probe(stream: BinaryIO) -> list[Layout]:
    image = _identify(stream)
    return [Layout(*image.size, pillow.pixel_bytes(image))]


def read(data: bytes) -> list[Picture]:
    image = _identify(io.BytesIO(data))
    mode = pillow.plain_mode(image)
    with pillow.opening():
        file = imageio.imopen(data, "r", plugin="pillow")
    with file:
        pixels = file.read(index=0, mode=mode)
    bits = (data[data.index(b"ihdr") + 14] & 0x7F) + 1 if image.format == "JPEG2000" else 8
    losses = (f"{bits} bits scaled to 8",) if 8 * pixels.itemsize < bits else ()
    return [Picture([pixels], losses=losses)]


def write(pages: Sequence[Picture], encoding: Encoding) -> bytes:
    (picture,) = pages
    extension = encoding.format.extension
    return imageio.imwrite("<bytes>", picture.frames[0], plugin="pillow", extension=extension)


def _identify(stream: BinaryIO) -> Image.Image:
    with pillow.opening():
        image = Image.open(stream)
    if image.format not in _PILLOW_FORMATS:
        raise ValueError(f"it is {image.format}")
    return image
