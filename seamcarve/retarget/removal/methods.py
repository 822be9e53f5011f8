"""Hand a removal to the method that is asked for."""

from seamcarve.base.errors import MaskError, OptionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, ignore
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.removal.carving import carved


def remove(canvas: Canvas, options: RetargetOptions, progress: Progress = ignore) -> Canvas:
    """The canvas without its marked pixels."""
    if canvas.remove is None:
        raise OptionError("nothing is marked for removal. Give a mask or a box.")
    if canvas.remove.all():
        raise MaskError("the whole picture is marked, so nothing would be left. Mark less.")
    if options.method == "carve":
        result = carved(canvas, options, progress)
    else:
        # Carving alone need not wait for this to load.
        from seamcarve.retarget.removal.auto import retouched

        result = retouched(canvas, options, progress)
    progress(1.0)
    return result
