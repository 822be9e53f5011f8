"""Seam carving written to be obviously right: plain NumPy, everything recomputed for each seam."""

import itertools

import numpy as np

WHITE = 4080


def planes(image):
    """12-bit luma times alpha, and alpha itself if there is any."""
    full = 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max
    pixels = np.atleast_3d(image).astype(float)
    colour = pixels[..., :3] if pixels.shape[2] >= 3 else pixels[..., [0, 0, 0]]
    luma = (colour * [2125, 7154, 721]).sum(axis=2) * (WHITE / (10000 * full))
    alpha = pixels[..., -1] / full
    found = [luma * alpha, alpha * WHITE] if pixels.shape[2] in (2, 4) else [luma]
    return np.floor(np.array(found) + 0.5)


def step_costs(stack, energy):
    """3xHxW: the cost of taking each pixel from the left, from above and from the right."""
    if energy == "gradient":
        slopes = [abs(np.gradient(stack, axis=axis)) for axis in (1, 2) if stack.shape[axis] > 1]
        return np.array([sum(slopes, np.zeros(stack.shape)).max(axis=0)] * 3)
    padded = np.pad(stack, ((0, 0), (1, 0), (1, 1)), "edge")
    left, right, up = padded[:, 1:, :-2], padded[:, 1:, 2:], padded[:, :-1, 1:-1]
    own = abs(left - right).max(axis=0)
    return np.array([own + abs(up - left).max(axis=0), own, own + abs(up - right).max(axis=0)])


def all_costs(stack, energy, bias, rigidity):
    return step_costs(stack, energy) + bias + np.array([rigidity, 0, rigidity])[:, None, None] * 16


def cheapest_seam(costs):
    """The columns of the cheapest seam, and its cost. `argmin` breaks ties to the left."""
    total, back = costs[1, 0], []
    for row in costs.transpose(1, 0, 2)[1:]:
        above = np.pad(total, 1, constant_values=np.inf)
        ways = np.array([above[:-2], above[1:-1], above[2:]]) + row
        total = ways.min(axis=0)
        back.append(ways.argmin(axis=0) - 1)
    seam = [total.argmin()]
    if total.min() < np.inf:
        for pointers in reversed(back):
            seam.append(seam[-1] + pointers[seam[-1]])
    return np.array(seam[::-1]), total.min()


def every_seam(costs):
    """Each seam of a tiny picture, with its cost."""
    _, height, width = costs.shape
    for start, *moves in itertools.product(range(width), *[(-1, 0, 1)] * (height - 1)):
        seam = np.cumsum([start, *moves])
        if seam.min() >= 0 and seam.max() < width:
            ways = [1, *(1 - move for move in moves)]
            yield seam, costs[ways, np.arange(height), seam].sum()


def without(array, seam):
    """The last two axes of `array`, less a seam."""
    keep = np.arange(array.shape[-1]) != seam[:, None]
    return array[..., keep].reshape(*array.shape[:-1], -1)


def order(frames, count, energy="forward", bias=0, rigidity=0):
    """For each pixel, the number of the seam that takes it, or -1. It stops if there is none."""
    stack = np.concatenate([planes(frame) for frame in frames])
    height, width = stack.shape[1:]
    motion = np.ptp(stack.reshape(len(frames), -1, height, width), axis=0).max(axis=0)
    bias = motion // 2 + bias
    columns, result = np.indices((height, width))[1], np.full((height, width), -1)
    for number in range(count):
        seam, cost = cheapest_seam(all_costs(stack, energy, bias, rigidity))
        if cost == np.inf:
            break
        result[np.arange(height), columns[np.arange(height), seam]] = number
        stack, bias, columns = (without(each, seam) for each in (stack, bias, columns))
    return result


def narrowed(image, width, **options):
    keep = order([image], image.shape[1] - width, **options) < 0
    return image[keep].reshape(len(image), width, *image.shape[2:])


def widened(image, width, **options):
    """For pictures without alpha."""
    while image.shape[1] < width:
        count = min(width - image.shape[1], max(image.shape[1] // 2, 1))
        doubled, rows = order([image], count, **options) >= 0, []
        for row, marks in zip(image.astype(float), doubled, strict=True):
            places = np.flatnonzero(marks)
            means = (row[places] + row[np.minimum(places + 1, len(row) - 1)]) / 2
            rows.append(np.insert(row, places + 1, means, axis=0))
        image = (np.array(rows) + (0 if image.dtype.kind == "f" else 0.5)).astype(image.dtype)
    return image
