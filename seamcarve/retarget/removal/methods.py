"""Hand a removal to the method that is asked for."""

from seamcarve.base.errors import MaskError, OptionError
from seamcarve.base.options import RetargetOptions, listed
from seamcarve.base.progress import Progress, ignore
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.removal.carving import carved

# Of the picture. A mask of more is likelier to be inverted than meant. A box cannot be.
_LARGEST_MASK = 0.75


def remove(canvas: Canvas, options: RetargetOptions, progress: Progress = ignore) -> Canvas:
    """The canvas without its marked pixels."""
    if canvas.remove is None:
        raise OptionError("nothing is marked for removal. Give a mask or a box.")
    if listed(options.mask) and (marked := canvas.remove.mean()) > _LARGEST_MASK:
        raise MaskError(
            f"{int(100 * marked)}% of the picture is marked, so next to nothing would be left. "
            "The mask may be inverted: what goes is white or opaque, not black or a transparent "
            "hole. Invert it, or mark less."
        )
    if canvas.remove.all():
        raise MaskError("the whole picture is marked, so nothing would be left. Mark less.")
    if options.method == "carve":
        result = carved(canvas, options, progress)
    elif options.shrink or options.direction:
        # No method need wait for another to load.
        from seamcarve.retarget.removal.seaming import by_seams

        result = by_seams(canvas, options, progress)
    else:
        from seamcarve.retarget.removal.filling import inpaint
        from seamcarve.retarget.removal.things import Things

        result = inpaint(canvas, Things.of(canvas, options), progress)
    progress(1.0)
    return result
