"""The ways of resizing that are compared."""

from functools import partial

from benchmarks.quality import crops, released
from benchmarks.quality.origins import followed
from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.methods import retarget

# Their results never change, so they are kept on disk.
PEERS = ["scale", "crop", "vips", "magick", "0.1.0", "carve"]
# "labels" is the default, told what the subject is. What it fails is the planner's doing.
OURS = ["auto", "model", "labels"]


def run(method, photo, labels, sizes, old):
    """The result at each size. `old` is a `Released`."""
    match method:
        case "scale":
            resize = crops.scale
        case "crop":
            resize = crops.centre_crop
        case "vips":
            resize = crops.smartcrop
        case "magick":
            from benchmarks.quality.magick import liquid_rescale as resize  # It loads Numba.
        case "0.1.0":
            resize = partial(old, released.resize)
        case "carve":
            return _ours(photo, sizes, Options(method="carve"))
        case "auto":
            return _ours(photo, sizes, Options())
        case "model":
            return _ours(photo, sizes, Options(subject="model"))
        case "labels":
            return _ours(photo, sizes, Options(subject=labels.wanted()))
    return (resize(photo, size) for size in sizes)


def _ours(photo, sizes, options):
    results = retarget(Canvas.of(Raster([photo]), options), [Size(*s) for s in sizes], options)
    return (followed(photo, result, _paint) for result in results)


def _paint(step, frames):
    return step.paint(Raster(frames))
