"""Where protected pixels leave no plan, seams must find a way between them, or name a size."""

from dataclasses import replace

from seamcarve.base.errors import ProtectionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, share
from seamcarve.base.sizes import Box, Size
from seamcarve.image.blocks import grid_any
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import spread
from seamcarve.image.steps import Crop, Scale
from seamcarve.retarget.planner.carving import steering
from seamcarve.retarget.planner.fitting import Goal
from seamcarve.retarget.planner.pixels import extent, protected_lines
from seamcarve.retarget.planner.scene import Scene
from seamcarve.seams.carve import Side


def forced(
    canvas: Canvas, scene: Scene, goal: Goal, options: RetargetOptions, progress: Progress
) -> Canvas:
    """The canvas scaled evenly, cropped right up to what is protected, and carved."""
    original, done = canvas.size, len(canvas.steps)
    even = Size(*(max(round(side * goal.natural), 1) for side in original))
    if canvas.protect is None:  # Only a change by thousands of times comes here.
        even = goal.size
    if even != original:
        protect, canvas = canvas.protect, canvas.then(Scale(original, even))
        if protect is not None and canvas.protect is not None:  # A thin line must not vanish.
            canvas = replace(canvas, protect=canvas.protect | grid_any(protect, even.shape))
    for part, axis in enumerate(options.axes):
        length, target = canvas.length(axis), goal.size.length(axis)
        if options.crop and target < length:
            # It is the same for any length that it cannot reach, so the one in an error can be had.
            first, last = extent(protected_lines(canvas.protect, canvas.size, axis))
            size = canvas.size.with_length(axis, max(target, last - first))
            start = min(max((first + last - size.length(axis)) // 2, 0), length - size.length(axis))
            canvas = canvas.then(Crop(canvas.size, Box(start * axis, start * axis.other, *size)))
        if target != canvas.length(axis) and options.method == "crop":
            least = canvas.length(axis)
            raise ProtectionError(
                f"no crop of this shape holds the protected area. Ask for --{axis.side} {least} "
                "or more, or protect less.",
                {axis.side: least},
            )
        if target != canvas.length(axis):
            levels = spread(steering(scene, axis), original.shape)
            for step in canvas.steps[done:]:
                levels = step.carry(levels)
            side = Side(canvas.weighted(levels), axis, [target], options, share(progress, part, 2))
            canvas = canvas.then(*side.steps(target))
    return canvas
