"""Resizing by seams alone."""

from collections.abc import Iterator, Sequence

from seamcarve.base.errors import ProtectionError
from seamcarve.base.options import RetargetOptions, SearchOptions
from seamcarve.base.progress import Progress, ignore, portion, share
from seamcarve.base.sizes import Axis, Size
from seamcarve.image.canvas import Canvas
from seamcarve.seams.order import Seams
from seamcarve.seams.search import Search, first_search


class Side:
    """One side of a canvas, searched once for all the `lengths` that it may be given."""

    def __init__(
        self,
        canvas: Canvas,
        axis: Axis,
        lengths: Sequence[int],
        options: SearchOptions,
        progress: Progress = ignore,
    ) -> None:
        self._axis, self._length = axis, canvas.length(axis)
        length, longest = self._length, max(lengths)
        # Growing by half at a time keeps any one seam from being doubled over and over.
        growth = min(longest - length, max(length // 2, 1))
        count = max(length - min(lengths), growth)
        done = count / max(count, longest - length, 1)
        search = Search(canvas, axis, options, count)
        self.found = search.advance(count, portion(progress, 0, 0.9 * done))
        self.order = search.order(portion(progress, 0.9 * done, done))
        del search  # Its tables need not outlast the next one's.
        self._growth = min(growth, self.found)
        self._grown = None
        if longest - length > self._growth > 0:
            grown = canvas.then(Seams(self.order, axis, self._growth))
            self._grown = Side(grown, axis, [longest], options, portion(progress, done, 1))

    def steps(self, length: int) -> list[Seams]:
        """The steps to one of the lengths that were asked for, or to any between them."""
        change = length - self._length
        if self._grown and change > self._growth:
            return [Seams(self.order, self._axis, self._growth), *self._grown.steps(length)]
        if abs(change) > self.found:
            raise self._out_of_reach(length)
        return [Seams(self.order, self._axis, change)]

    def _out_of_reach(self, length: int) -> ProtectionError:
        side, lines = self._axis.side, "columns" if self._axis else "rows"
        nearest = self._length - self.found
        if length > self._length:
            cause = f"every seam would cross the protected area, so {length} {lines} is"
            advice = f"Keep --{side} {nearest}"
        else:
            cause = f"the protected area needs {nearest} {lines}, so {length} is"
            advice = f"Ask for --{side} {nearest} or more"
        return ProtectionError(f"{cause} out of reach. {advice}, or protect less.", {side: nearest})


def cheapest_seam(canvas: Canvas, options: SearchOptions) -> Seams:
    """The step that would remove the one cheapest seam in the options' direction."""
    return Seams(first_search(canvas, options).order(), options.axis, -1)


def carve(
    canvas: Canvas, sizes: Sequence[Size], options: RetargetOptions, progress: Progress = ignore
) -> Iterator[Canvas]:
    """The canvas at each size in turn. The side that goes first is searched once for them all."""
    wanted = [size.shape for size in sizes]
    moving = [
        axis for axis in options.axes if any(each[axis] != canvas.length(axis) for each in wanted)
    ]
    if not moving:
        yield from (canvas for _ in sizes)
        return
    first, second = moving[0], moving[0].other
    parts = 1 + len(sizes) * (len(moving) - 1)
    side = Side(canvas, first, [each[first] for each in wanted], options, share(progress, 0, parts))
    for part, lengths in enumerate(wanted, 1):
        steps = side.steps(lengths[first])
        if lengths[second] == canvas.length(second):
            yield canvas.bare().then(*steps)
        else:
            half_way, length = canvas.then(*steps), lengths[second]
            other = Side(half_way, second, [length], options, share(progress, part, parts))
            yield half_way.bare().then(*other.steps(length))
