"""Straight lines that enter a hole on one side and leave it on the other: a Hough transform."""

from typing import NamedTuple

import numpy as np

from seamcarve.image.blocks import box_blur
from seamcarve.image.pixels import Array
from seamcarve.retarget.removal.features import Features
from seamcarve.retarget.removal.patches import Patches
from seamcarve.retarget.removal.regions import dilated

_RING = 14  # Pixels around the hole that are looked at.
_EDGE = 4  # Levels from one pixel to the next.
_ANGLES, _SPREAD = 360, 10  # An edge votes for so many on either side of its own.
_COHERENT = 0.6  # From 0 in a grain, to 1 on a clean edge.
_VOTES = 14  # on each side of the hole
_MOST = 6
_ASTRAY = 0.4  # Pixels that a source may lie off the line.


class Lines(NamedTuple):
    normals: Array  # Lines x 2: down and across.
    distances: Array  # From the planes' corner.
    seen: Array  # Lines x H x W: near where each is to be seen.

    @classmethod
    def through(cls, patches: Patches) -> "Lines":
        edges, facing = _edges(patches.features)
        blank = patches.features.regions.blank
        # Where the hole runs off the picture, a line cannot come out again, so more of it is read.
        cornered = patches.reach_border()
        ring = edges & dilated(blank, _RING * (1 + 2 * cornered) + 2)
        middle = (patches.cells.mean(axis=0) + 0.5) * patches.step
        y, x = (np.argwhere(ring) - middle).T[..., None]
        angles = (facing[ring][:, None] + np.arange(-_SPREAD, _SPREAD + 1)) % _ANGLES
        turns = np.arange(_ANGLES) * (2 * np.pi / _ANGLES)
        normals = np.column_stack([np.sin(turns), np.cos(turns)]).round(6)
        sines, cosines = np.moveaxis(normals[angles], 2, 0)
        most = sum(blank.shape)
        shape = 2, _ANGLES, 2 * most
        sides, distances = y * cosines > x * sines, y * sines + x * cosines + most
        votes = np.zeros(shape, np.int16)
        np.add.at(votes, (sides.astype(int), angles, distances.astype(int)), 1)
        votes += np.roll(votes, 1, axis=2)
        votes = np.maximum(votes.min(axis=0), votes.max(axis=0) // 3 * cornered)
        spans = ((patches.cells + 0.5) * patches.step - middle) @ normals.T + most
        bins = np.arange(shape[2])[:, None]
        votes *= ((bins >= spans.min(axis=0)) & (bins <= spans.max(axis=0))).T  # The rest pass by.
        found: list[tuple[int, int]] = []
        while len(found) < _MOST and votes.max() >= _VOTES:
            angle, place = divmod(int(votes.argmax()), shape[2])
            near = (angle + np.arange(-_SPREAD, _SPREAD + 1)) % _ANGLES
            # Thick edges give a plateau of votes, whose middle is the line.
            peak = np.nonzero(votes[near, place - 2 : place + 3] == votes[angle, place])[0]
            found.append((near[round(peak.mean())], place - most))
            votes[near, place - 4 : place + 5] = 0
        chosen = normals[[angle for angle, _ in found]]
        seen = np.zeros((len(found), *blank.shape), bool)
        for plane, (angle, _) in zip(seen, found, strict=True):
            alike = (facing - angle + _SPREAD) % _ANGLES <= 2 * _SPREAD
            plane[:] = dilated(edges & alike, 2)
        return cls(chosen, chosen @ middle + [distance for _, distance in found], seen)

    def offsets(self, reach: int) -> Array:
        """Some that slide along each line."""
        lengths = np.linspace(-reach, reach, reach)[:, None, None]
        slides = (lengths * self.normals[:, ::-1] * (1, -1)).round().astype(int)
        return np.asarray(slides[abs((slides * self.normals).sum(axis=2)) < _ASTRAY])

    def bearing(self, patches: Patches, offsets: Array) -> tuple[Array, Array]:
        """Patches x 1: whether a line crosses it. Patches x offsets: whether along one."""
        centres = (patches.cells + 0.5) * patches.step
        apart = centres @ self.normals.T - self.distances
        crossed = abs(apart) < patches.step
        along = np.zeros((len(centres), len(offsets)), bool)
        for line, (normal, seen) in enumerate(zip(self.normals, self.seen, strict=True)):
            on, slides = crossed[:, line], abs(offsets @ normal) < _ASTRAY
            feet = (centres - apart[:, line, None] * normal)[on].astype(int)
            sources = (feet[:, None] + offsets) @ (seen.shape[1], 1)
            along[on] |= slides & seen.take(sources, mode="clip")
        return np.asarray(crossed.any(axis=1, keepdims=True)), along


def _edges(features: Features) -> tuple[Array, Array]:
    """Whether each pixel is on one, and the number of the angle that it faces."""
    planes, regions = features
    # Both from the same four pixels, or a grain would seem to run diagonally.
    across, down = ((planes[3 + n] + np.roll(planes[3 + n], -1, n)) / 2 for n in range(2))
    # Averaged as doubled angles, so that the two sides of a thin line do not cancel.
    energy = across**2 + down**2
    sine, cosine, total = (box_blur(a, 2) for a in (2 * across * down, across**2 - down**2, energy))
    edges = ~dilated(regions.blank, 2) & ~regions.unknown
    edges &= (energy > _EDGE**2) & (sine**2 + cosine**2 > (_COHERENT * total) ** 2)
    angles = np.arctan2(sine, cosine) / 2
    angles += np.pi * (down * np.sin(angles) + across * np.cos(angles) < 0)
    return edges, (angles * (_ANGLES / (2 * np.pi))).round().astype(int)
