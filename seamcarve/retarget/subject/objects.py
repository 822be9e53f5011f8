"""From evidence to whole objects, and to how much each cell matters."""

from typing import NamedTuple

import numpy as np

from seamcarve.image.luma import WHITE
from seamcarve.image.pixels import Array
from seamcarve.retarget.subject import network, plain
from seamcarve.retarget.subject.grid import Cells, Grid, blurred, pooled
from seamcarve.retarget.subject.heads import heads_and_bodies, heads_around
from seamcarve.retarget.subject.regions import closed, filled, grown, holding, numbered
from seamcarve.retarget.subject.thumbnail import Thumbnail


class _Bar(NamedTuple):
    """A region counts if all of it is `possible`, and `cells` of it are `sure`."""

    possible: float
    sure: float
    cells: int

    def passed_by(self, chance: Grid) -> Cells:
        return holding(chance > self.possible, chance > self.sure, self.cells)


_SUBJECT = _Bar(0.6, 0.8, 2)
_HEAD = _Bar(0.8, 0.98, 3)
_LETTERING = _Bar(0.35, 0.93, 4)
_WORD_SPACE = 2  # cells, on each side of a word
_LINES_OF_A_PAGE = 6
_MOST_PIECES = 40  # More are specks, such as lights at night.
_MARK = 2.0  # grey levels for each pixel
_OUTLINE, _FAINT, _CERTAIN = 0.1, 0.3, 0.9  # chances
_LONE = 12  # times the mean chance in the surroundings
_SURROUNDINGS = 7  # cells
_TOUCHED = 0.25  # of a cell
# Importance. A head's is 1.
_OF_LETTERING, _OF_OBJECT, _OF_GROUND = 0.9, 0.8, 0.3


class Findings(NamedTuple):
    importance: Grid
    subject: Cells
    heads: Cells
    lettering: Cells


def found_in(small: Thumbnail, detail: Grid, model: bool) -> Findings:
    odds = network.log_odds(small.rgb, small.colours).astype(np.float64)
    chance, head, letter = _logistic(odds) * plain.visible(small)
    if model:
        from seamcarve.retarget.subject.model import importance

        chance = importance(small.rgb, chance.shape) * plain.visible(small)
    heads, bodies = heads_and_bodies(small.grey, head)
    heads |= grown(_HEAD.passed_by(head), 1, 1)
    # A dark coat is easily taken for ground, but a head must have something under it.
    chance = np.maximum(np.where(bodies, np.minimum(3 * chance, _CERTAIN), heads), chance)
    subject, chance = _outlined(chance)
    lettering = closed(_LETTERING.passed_by(letter), 0, _WORD_SPACE)
    ink = plain.ink(small)
    page = ink is not None and numbered(lettering).max() >= _LINES_OF_A_PAGE
    if ink is not None and (page or numbered(ink).max() <= _MOST_PIECES):
        heads &= ink
        lettering &= closed(ink, 0, _WORD_SPACE)
        # On a page, a rule or a panel has detail one way at most, and loses nothing by being cut.
        subject = closed(ink & (detail.min(axis=0) > _MARK), 0, _WORD_SPACE) if page else ink
        chance = ink.astype(float)
    return _graded(chance, filled(subject | heads | lettering), heads, lettering)


def whole(cells: Cells) -> Findings:
    """Cells that are known to be objects."""
    none = np.zeros_like(cells)
    return _graded(cells.astype(float), filled(cells), none, none)


def faces_at(boxes: tuple[tuple[float, ...], ...], shape: tuple[int, ...]) -> Findings:
    heads = heads_around(boxes, shape)
    return Findings(heads.astype(float), heads, heads, np.zeros_like(heads))


def given_as(given: Array, heads: Cells, lettering: Cells) -> Findings:
    """The user's map. Its objects are what is over a third of its brightest."""
    size = heads.shape[1], heads.shape[0]
    subject = filled(pooled(given > given.max() // 3, size) > _TOUCHED)
    return Findings(pooled(given, size) / WHITE, subject, heads & subject, lettering & subject)


def _outlined(chance: Grid) -> tuple[Cells, Grid]:
    """The subject, and the chances with its faint parts raised to match."""
    # A far figure fills no cell, so the network doubts it. It counts if it stands alone.
    lone = (chance > _FAINT) & (chance > _LONE * blurred(chance, _SURROUNDINGS))
    chance = np.where(lone, np.maximum(chance, _CERTAIN), chance)
    core = _SUBJECT.passed_by(chance)
    # Nor do tips and outlines.
    subject = grown(core, 1, 1) & (chance > _OUTLINE)
    regions = numbered(subject)
    sums, counts = (np.bincount(regions.ravel(), each.ravel()) for each in (chance * core, core))
    return subject, np.where(subject & ~core, (sums / counts.clip(1))[regions], chance)


def _graded(chance: Grid, subject: Cells, heads: Cells, lettering: Cells) -> Findings:
    importance = np.where(
        subject, _OF_OBJECT * np.clip(chance / _CERTAIN, 0.5, 1), _OF_GROUND * chance
    )
    importance[lettering], importance[heads] = _OF_LETTERING, 1
    return Findings(importance, subject, heads, lettering)


def _logistic(odds: Grid) -> Grid:
    """To within 0.01, by arithmetic alone: `exp` may differ from one processor to the next."""
    power: Grid = 1 + abs(odds) / 64
    for _ in range(6):
        power *= power
    return np.where(odds > 0, power, 1) / (1 + power)
