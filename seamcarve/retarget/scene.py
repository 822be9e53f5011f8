"""A canvas, with an analysis that follows it through each step."""

from collections.abc import Callable
from functools import cache

import numpy as np

from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import spread
from seamcarve.image.steps import Scale
from seamcarve.retarget.subject import Analysis, analyse
from seamcarve.retarget.subject.grid import Grid, pooled


class Scene:
    """The analysis is made, or moved, only when it is asked for."""

    def __init__(self, canvas: Canvas, source: Callable[[], Analysis] | None = None) -> None:
        self.canvas = canvas
        # Not `cached_property`: in Python 3.11 it has one lock for every thread's scenes.
        self._analysis = analysis = cache(source or (lambda: analyse(canvas)))
        self._weight = cache(lambda: _pooled_weight(canvas, analysis()))

    @property
    def analysis(self) -> Analysis:
        return self._analysis()

    @property
    def usual_weight(self) -> float:
        """The level of the user's weight map that stands for no preference."""
        return float(np.sort(self._weight(), axis=None)[self._weight().size // 2])

    @property
    def preference(self) -> Grid:
        """The user's weight map, from -1 (let it go) through 0 to 1 (keep it)."""
        return np.clip((self._weight() - self.usual_weight) / (WHITE / 2), -1, 1)

    def then(self, step: Step) -> "Scene":
        """The scene after one more step. A step that changes nothing is left out."""
        if step.before == step.after:
            return self
        return Scene(self.canvas.then(step), lambda: self._moved(step))

    def _moved(self, step: Step) -> Analysis:
        rows, columns = self.analysis.salience.shape
        origins = np.arange(rows * columns, dtype=np.uint16).reshape(rows, columns)
        if not isinstance(step, Scale):
            origins = step.carry(spread(origins, step.before.shape))
        origins = spread(origins, (min(rows, step.after.height), min(columns, step.after.width)))
        return self.analysis.changed(lambda grid: grid.reshape(*grid.shape[:-2], -1)[..., origins])


def _pooled_weight(canvas: Canvas, analysis: Analysis) -> Grid:
    rows, columns = analysis.salience.shape
    return (
        np.zeros((rows, columns))
        if canvas.weight is None
        else pooled(canvas.weight, (columns, rows))
    )
