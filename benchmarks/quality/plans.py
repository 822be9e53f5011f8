"""Plans by their geometry, so that a verdict on one outlives the maps and prices that chose it."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.retarget.planner import Planner
from seamcarve.retarget.planner.candidates import Candidate
from seamcarve.retarget.planner.prices import PRICES, RULES
from seamcarve.retarget.planner.windows import Windows, between, running

_TIGHTEST = 4  # A plan that needs more tension than this is not the one that was judged.


class Geometry(NamedTuple):
    seams: float  # Their share of the long side. The window is on what they leave of it.
    scale: float  # The subject's.
    start: float
    end: float


class Plans:
    """Of one picture."""

    def __init__(self, pixels):
        self.planner = Planner(Canvas([pixels]), Options())
        self.candidates = self.planner.candidates

    def varied(self, size, random, spread):
        """Endless geometries: the cheapest, the cheapest crop, then those of prices that stray."""
        goal = self.candidates.goal(size)
        shares = self.candidates.excess(goal) * np.array([0.5, 1])
        every = {0: self.candidates.fitter.fits(goal)}
        yield self._cheapest(0, every[0], PRICES)
        yield self._cheapest(0, self.candidates.fitter.fits(goal._replace(strain=False)), PRICES)
        while True:
            share = float(random.choice(shares)) if random.random() < 0.06 else 0
            if share not in every:
                every[share] = self._after_seams(goal, share)[0].fits(goal)
            stray = {name: price * random.lognormal(0, spread) for name, price in PRICES.items()}
            yield self._cheapest(share, every[share], stray)

    def candidate(self, size, geometry):
        """With its terms by today's maps, or None if those do not allow it."""
        goal = self.candidates.goal(size)
        fitter, carving, count = self._after_seams(goal, geometry.seams)
        axis = fitter.long_axis(size)
        side = fitter.sides[axis]
        ends = side.cells * np.array([geometry.start, geometry.end])
        length = side.cells * size.length(axis) / fitter.size.length(axis) / geometry.scale

        def edges(tension):
            return running(side.strain.widths(np.array([-tension])).T).T

        def spare(tension):
            return np.ptp(between(edges(tension)[0], ends)) - length

        tension = 0
        if abs(spare(0)) > 0.1:
            if spare(-_TIGHTEST) < 0.01 or spare(_TIGHTEST) > 0.01:
                return None
            tension = brentq(lambda each: spare(each) - 0.01, -_TIGHTEST, _TIGHTEST)
        offset = between(edges(tension)[0], ends[:1])
        window = Windows.at(edges(tension), np.array([0]), offset, np.array([length]))
        fits = fitter.priced(goal, np.array([geometry.scale]), np.array([tension]), window)
        if not fits.possible[0]:
            return None
        return (
            Candidate.of(fits.chosen(0), carving, count) if carving else Candidate(fits.chosen(0))
        )

    def pixels(self, candidate):
        return self.planner.in_pixels(candidate).carried_out().frames[0]

    def _after_seams(self, goal, share):
        if not share:
            return self.candidates.fitter, None, 0
        axis = self.candidates.fitter.long_axis(goal.size)
        carving = self.candidates.carving(axis, goal)
        count = carving.advance(round(share * carving.canvas.length(axis)))
        return self.candidates.after_seams(carving, count), carving, count

    @staticmethod
    def _cheapest(share, fits, prices):
        costs = sum((prices | RULES)[name] * amounts for name, amounts in fits.terms.items())
        fit = fits.chosen(int(np.where(fits.possible, costs, np.inf).argmin()))
        start, end, widths, _ = fit.spans[fits.axis]
        shares = share, fit.scale, start / len(widths), end / len(widths)
        return Geometry(*(round(float(each), 5) for each in shares))
