"""Where protected pixels leave no plan, seams must find a way between them, or name a size."""

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, share
from seamcarve.base.sizes import Box, Size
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
        canvas = canvas.then(Scale(original, even))
    for part, axis in enumerate(options.axes):
        length, target = canvas.length(axis), goal.size.length(axis)
        if options.crop and target < length:
            # It is the same for any length that it cannot reach, so the one in an error can be had.
            first, last = extent(protected_lines(canvas.protect, canvas.size, axis))
            size = canvas.size.with_length(axis, max(target, last - first))
            start = min(max((first + last - size.length(axis)) // 2, 0), length - size.length(axis))
            canvas = canvas.then(Crop(canvas.size, Box(start * axis, start * axis.other, *size)))
        if target != canvas.length(axis):
            levels = spread(steering(scene, axis), original.shape)
            for step in canvas.steps[done:]:
                levels = step.carry(levels)
            side = Side(canvas.weighted(levels), axis, [target], options, share(progress, part, 2))
            canvas = canvas.then(*side.steps(target))
    return canvas
