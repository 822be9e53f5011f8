"""Each format in and out, whole command, beside ImageMagick on the same file."""

import dataclasses

import numpy as np

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, draw, label
from benchmarks.measure import MAGICK, command, faster, magick, race, seamcarve, wanted, within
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
    "JPEG XL": ("jxl", 90, 88),
    "JPEG XL, lossless": ("jxl", None, None),
    "TIFF": ("tif", None, None),
    "GIF": ("gif", None, None),
    "BMP": ("bmp", None, None),
    "PPM": ("ppm", None, None),
    "JPEG 2000": ("jp2", None, None),
    "PSD to PNG": ("psd", None, None),
}
# Without these, ImageMagick would write a lossy WebP and an 8-bit PNG.
SAME_KIND = {
    "WebP, lossless": "-define webp:lossless=true",
    "PNG, 16-bit": "-define png:bit-depth=16",
}


def through_libjxl(source, size, quality, output):
    """Debian's ImageMagick has no JPEG XL, so it works between the reference tools."""
    carve = f"{MAGICK}/convert peer.ppm -liquid-rescale {size}! peer.ppm"
    return command(
        f"sh -c 'djxl {source} peer.ppm && {carve} && cjxl peer.ppm {output} -q {quality or 100}'"
    )


def run():
    for size in wanted(MEDIUM, LARGE):
        width = 1080 if size == MEDIUM else 3000
        photo = files.Picture([np.asarray(draw("RainDrops", size))], subsampling="420")
        for number, (name, (extension, quality, matched)) in enumerate(FORMATS.items()):
            written = "png" if extension == "psd" else extension
            source = f"a{number}-{width}.{extension}"
            out, peer_out = (f"{stem}{number}-{width}.{written}" for stem in "bc")
            frames = [photo.frames[0] * np.uint16(257)] if "16" in name else photo.frames
            original = dataclasses.replace(photo, frames=frames)
            encoded = files.encode([original], files.format_for(written), quality=quality)
            (FOLDER / source).write_bytes(encoded.data)
            if extension == "psd":
                command(f"{MAGICK}/convert png:{source} -compress rle {source}")()
            if extension == "jxl":
                rival = through_libjxl(source, f"{width}x{size[1]}", quality, peer_out)
            else:
                first = source + "[0]" * (extension == "psd")
                rival = magick(first, width, size[1], f"{SAME_KIND.get(name, '')} {peer_out}")
            for option in ["", f"--quality {matched}"] if matched else [""]:
                ours, peer = race(
                    seamcarve(f"{source} --width {width} --method carve -o {out} {option}"),
                    rival,
                )
                bulk = (FOLDER / out).stat().st_size / (FOLDER / peer_out).stat().st_size
                yield {
                    "Format": f"{name}, {label(size)}" + f", `{option}`" * bool(option),
                    "seamcarve": str(ours),
                    "ImageMagick": peer.time,
                    "Faster by": faster(ours, peer, 4),
                    "Size against its": within(bulk, 1.1),
                }
