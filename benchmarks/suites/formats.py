"""Each format in and out, whole command, beside ImageMagick on the same file."""

import dataclasses

import numpy as np

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, draw, label
from benchmarks.measure import faster, magick, race, seamcarve, wanted, within
from seamcarve import files

# The extension, the input's quality, and the --quality at which our size is ImageMagick's.
FORMATS = {
    "JPEG": ("jpg", 95, None),
    "PNG": ("png", None, None),
    "PNG, 16-bit": ("png", None, None),
    "WebP": ("webp", 90, 75),
    "WebP, lossless": ("webp", None, None),
    "AVIF": ("avif", 70, 32),
    "HEIC": ("heic", 60, 50),
    "TIFF": ("tif", None, None),
    "GIF": ("gif", None, None),
    "BMP": ("bmp", None, None),
    "PPM": ("ppm", None, None),
    "JPEG 2000": ("jp2", None, None),
}
# Without these, ImageMagick would write a lossy WebP and an 8-bit PNG.
SAME_KIND = {
    "WebP, lossless": "-define webp:lossless=true",
    "PNG, 16-bit": "-define png:bit-depth=16",
}


def run():
    for size in wanted(MEDIUM, LARGE):
        width = 1080 if size == MEDIUM else 3000
        photo = files.Picture([np.asarray(draw("RainDrops", size))], subsampling="420")
        for number, (name, (extension, quality, matched)) in enumerate(FORMATS.items()):
            source, out, peer_out = (f"{stem}{number}-{width}.{extension}" for stem in "abc")
            frames = [photo.frames[0] * np.uint16(257)] if "16" in name else photo.frames
            original = dataclasses.replace(photo, frames=frames)
            encoded = files.encode([original], files.format_for(extension), quality=quality)
            (FOLDER / source).write_bytes(encoded.data)
            peer_words = f"{SAME_KIND.get(name, '')} {peer_out}"
            for option in ["", f"--quality {matched}"] if matched else [""]:
                ours, peer = race(
                    seamcarve(f"{source} --width {width} --method carve -o {out} {option}"),
                    magick(source, width, size[1], peer_words),
                )
                bulk = (FOLDER / out).stat().st_size / (FOLDER / peer_out).stat().st_size
                yield {
                    "Format": f"{name}, {label(size)}" + f", `{option}`" * bool(option),
                    "seamcarve": str(ours),
                    "ImageMagick": peer.time,
                    "Faster by": faster(ours, peer, 4),
                    "Size against its": within(bulk, 1.1),
                }
