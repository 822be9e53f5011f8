"""The order of things: even scale, harmless seams, crop, and last an uneven scale."""

from collections.abc import Sequence

from seamcarve.base.errors import ProtectionError
from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress, portion, share
from seamcarve.base.sizes import Axis, Ratio, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.steps import Scale
from seamcarve.retarget.harm import HarmlessSeams, empty_lines, steered
from seamcarve.retarget.scene import Scene
from seamcarve.retarget.window import best_crop
from seamcarve.seams.carve import Side

# If this share of a side could be doubled harmlessly, the space is open enough to do so again.
# Otherwise only what is quite empty is, such as the margins of a banner.
_OPEN_SPACE = 0.2


class Planner:
    """Takes one canvas to any of `sizes`. They share the analysis, and the first search."""

    def __init__(self, canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions) -> None:
        self._original, self._sizes, self._options = Scene(canvas), sizes, options
        self._start = self._original
        self._searches: dict[int, HarmlessSeams] = {}

    def resize(self, size: Size, progress: Progress) -> Canvas:
        """The canvas at exactly `size`."""
        even = self._evenly_scaled(size)
        if even != self._start.canvas.size:
            self._start = self._original.then(Scale(self._original.canvas.size, even))
            self._searches.clear()
        scene = self._start
        axes = self._options.axes
        moving = [axis for axis in axes if _length(size, axis) != _length(even, axis)]
        for part, axis in enumerate(moving):
            way = self._by_seams if scene.canvas.protect is None else self._without_scaling
            scene = way(scene, axis, _length(size, axis), share(progress, part, len(moving)))
        return self._fitted(scene, size).canvas.bare()

    def _evenly_scaled(self, size: Size) -> Size:
        """Where both sides shrink or both grow, the nearest size that has one of them right."""
        canvas = self._original.canvas
        width, height = canvas.size
        if canvas.protect is not None or (size.width - width) * (size.height - height) <= 0:
            return canvas.size
        wider = size.width * height > size.height * width
        by_width = wider == (size.width < width)
        ratio = Ratio(size.width, width) if by_width else Ratio(size.height, height)
        even = Size(ratio.of(width), ratio.of(height))
        # One pixel is rounding, and no change of shape.
        return size if abs(sum(even) - sum(size)) <= 1 else even

    def _by_seams(self, scene: Scene, axis: Axis, length: int, progress: Progress) -> Scene:
        """The scene as near to `length` as harmless seams can take it."""
        most = max(scene.canvas.length(axis) // 2, 1)
        while most and (now := scene.canvas.length(axis)) != length:
            change = min(length - now, most)
            # There is no telling whether another pass will follow.
            this_pass, progress = portion(progress, 0, 0.9), portion(progress, 0.9, 1)
            step = self._search(scene, axis, abs(change)).step(change, this_pass)
            scene = scene.then(step)
            if step.change <= 0 or step.after.length(axis) == length:
                break
            most = scene.canvas.length(axis) // 2
            if step.change < _OPEN_SPACE * now:
                most = min(most, empty_lines(scene, axis))
        return scene

    def _search(self, scene: Scene, axis: Axis, most: int) -> HarmlessSeams:
        if scene is not self._start:
            return HarmlessSeams(scene, axis, self._options, most)
        if axis not in self._searches:
            length = scene.canvas.length(axis)
            most = max(abs(_length(size, axis) - length) for size in self._sizes)
            self._searches[axis] = HarmlessSeams(scene, axis, self._options, most)
        return self._searches[axis]

    def _fitted(self, scene: Scene, size: Size) -> Scene:
        """Crop the side that is too long for the shape of `size`, then scale whatever is left."""
        now = scene.canvas.size
        if self._options.crop and now != size:
            axis = Axis(now.width * size.height > size.width * now.height)
            length = _length(size, axis)
            in_shape = Ratio(length, _length(size, axis.other)).of(_length(now, axis.other))
            # Only a face is worth cropping more than was asked for, so that it is not stretched.
            wanted = in_shape if scene.analysis.faces.any() else max(in_shape, length)
            if wanted < _length(now, axis):
                scene = scene.then(best_crop(scene, axis, wanted))
        return scene.then(Scale(scene.canvas.size, size))

    def _without_scaling(self, scene: Scene, axis: Axis, length: int, progress: Progress) -> Scene:
        """Scaling would resample protected pixels, so more seams stand in for it."""
        carved = self._by_seams(scene, axis, length, share(progress, 0, 3))
        try:
            return self._forced(carved, axis, length, False, share(progress, 1, 3))
        except ProtectionError:
            # The tightest crop leaves the least to carve. It is the same for any length that it
            # cannot reach, so the length that its error names can be had.
            return self._forced(scene, axis, length, True, share(progress, 2, 3))

    def _forced(
        self, scene: Scene, axis: Axis, length: int, tightest: bool, progress: Progress
    ) -> Scene:
        if self._options.crop and length < scene.canvas.length(axis):
            scene = scene.then(best_crop(scene, axis, length, exact=tightest))
        if length != scene.canvas.length(axis):
            side = Side(steered(scene, axis, forced=True), axis, [length], self._options, progress)
            for step in side.steps(length):
                scene = scene.then(step)
        return scene


def _length(size: Size, axis: Axis) -> int:
    return size.length(axis)
