"""TGA, by imageio: pixels only.

It is given bytes, since it would fetch a name that looks like a URL, and only files that Pillow
takes for TGA, since Pillow reads some others by running a program.
"""

import io
from typing import BinaryIO

import imageio.v3 as imageio
from PIL import Image

from seamcarve.files.codecs import Encoding, Layout, pillow
from seamcarve.files.picture import Picture


def probe(stream: BinaryIO) -> Layout:
    image = _identify(stream)
    return Layout(*image.size, pillow.pixel_bytes(image))


def read(data: bytes) -> Picture:
    mode = pillow.plain_mode(_identify(io.BytesIO(data)))
    with pillow.opening():
        file = imageio.imopen(data, "r", plugin="pillow")
    with file:
        return Picture([file.read(index=0, mode=mode)])


def write(picture: Picture, encoding: Encoding) -> bytes:
    return imageio.imwrite("<bytes>", picture.frames[0], plugin="pillow", extension=".tga")


def _identify(stream: BinaryIO) -> Image.Image:
    with pillow.opening():
        image = Image.open(stream)
    if image.format != "TGA":
        raise ValueError(f"it is {image.format}")
    return image
