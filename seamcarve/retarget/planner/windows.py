"""Windows on a side whose columns may be squeezed, and running sums to look them up in."""

from typing import NamedTuple

import numpy as np

from seamcarve.image.pixels import Array


class Windows(NamedTuple):
    """Each lies on a side whose columns have been squeezed or stretched by one of `edges`."""

    edges: Array  # Rows of where each column's edge then lies, from 0.
    row: Array  # For each window, as are the rest.
    offset: Array
    length: Array
    start: Array  # These two are in the scene's columns, and need not be whole.
    end: Array

    @classmethod
    def along(cls, widths: Array, lengths: Array, stops: Array) -> "Windows":
        """For each row of `widths`: those of its length that start or end at one of the `stops`.

        The cheapest is all but always among them, and they move smoothly as the length changes.
        """
        edges = running(widths.T).T
        slack = np.maximum(edges[:, -1] - lengths, 0)[:, None]
        offsets = np.hstack([edges[:, stops], slack - edges[:, -1:] + edges[:, stops]])
        row, place = np.nonzero((offsets >= 0) & (offsets <= slack))
        return cls.at(edges, row, offsets[row, place], lengths[row])

    @classmethod
    def at(cls, edges: Array, row: Array, offset: Array, length: Array) -> "Windows":
        # One sorted search serves every row, once each is moved past the one before.
        apart = (edges.max() + 1) * np.arange(len(edges))
        knots, columns = (edges + apart[:, None]).ravel(), np.indices(edges.shape)[1].ravel()
        ends = np.minimum(offset + length, edges[row, -1])
        start, end = (np.interp(each + apart[row], knots, columns) for each in (offset, ends))
        return cls(edges, row, offset, length, start, end)


def running(values: Array) -> Array:
    """Sums along the first axis, from 0 for none."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def between(table: Array, places: Array) -> Array:
    """The rows of a table at places that need not be whole."""
    below = np.minimum(places.astype(np.intp), len(table) - 2)
    part = (places - below).reshape(-1, *[1] * (table.ndim - 1))
    return np.asarray(table[below] + part * np.diff(table, axis=0)[below])
