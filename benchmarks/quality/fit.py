"""Fit the planner's prices to the blind choices in choices.jsonl, and see which of them matter.

Stiffness depends on the prices, so copy them to prices.py and run this again until they settle.
"""

import argparse
import functools
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from benchmarks.quality import choices, sheets
from benchmarks.quality.plans import Geometry, Plans
from seamcarve.retarget.planner.prices import PRICES, RULES
from seamcarve.retarget.planner.risk import CAUSES

NAMES = list(PRICES)
HARMS = np.array([any(name in names for names in CAUSES.values()) for name in NAMES])
_FOLDS = 5
# The critic learnt from far more verdicts than these, so its say has a floor. The default promises
# the rest, whatever a judge who sees no better plan beside one may think of it.
FLOORS = {"doubt": 1.0, "taste": 0.8, "scene": 2.0, "strain": 0.14}
FLOORS |= {"object lost": 2.0, "object gone": 4.5, "face cut": 3.0}
FLOORS |= {"eyes lost": 6.0}


class Judged:
    """Every plan that was judged, and every pair in which one was preferred."""

    def __init__(self, folder):
        jobs = {job.name: job for job in choices.tuning_jobs(folder)}
        plans = functools.lru_cache(1)(lambda path: Plans(jobs[name].read()))
        rows, self.every = [], {}
        lines = sorted(map(json.loads, choices.CHOICES.read_text().splitlines()))
        for number, (name, judged) in enumerate(lines):
            if job := jobs.get(name):
                these = plans(job.path)
                fits = these.candidates.fitter.fits(these.candidates.goal(job.size))
                self.every[name] = fits
                for *geometry, rank, fit in judged:
                    if candidate := these.candidate(job.size, Geometry(*geometry)):
                        amounts = [candidate.fit.terms.get(each, 0) for each in NAMES]
                        rows.append((amounts, number, job.path.stem, rank, fit))
        self.amounts, self.job, photo, self.rank, self.fit = map(np.array, zip(*rows, strict=True))
        self.fold = np.unique(photo, return_inverse=True)[1] % _FOLDS
        self.pairs = np.argwhere((self.job[:, None] == self.job) & (self.rank[:, None] < self.rank))

    def fitted(self, among, pull, start):
        """The prices, and the cost of even odds. `pull` holds them near their `start`."""
        pairs = self.pairs[among[self.pairs[:, 0]]]
        worse = self.amounts[pairs[:, 1]] - self.amounts[pairs[:, 0]]
        harms, signs = self.amounts[among] * HARMS, 1 - 2 * self.fit[among]
        unit = worse.std(axis=0) + 1e-9

        def loss(values):
            prices, even = values[:-1] / unit, values[-1]
            ahead, right = worse @ prices, signs * (harms @ prices - even)
            astray, doubt = values[:-1] - start * unit, signs * expit(-right)
            total = -log_expit(ahead).sum() / 2 - log_expit(right).sum() + pull * astray @ astray
            slopes = -(expit(-ahead) @ worse / 2 + doubt @ harms) / unit + 2 * pull * astray
            return total, np.append(slopes, doubt.sum())

        bounds = [(each, None) for each in [*unit * [FLOORS.get(n, 0) for n in NAMES], 0]]
        values = minimize(loss, np.append(start * unit, 3), jac=True, bounds=bounds).x
        return values[:-1] / unit, values[-1]

    def scores(self, costs, odds):
        """How well these costs, and these log odds of rejection, agree with the verdicts."""
        winners = [min(np.flatnonzero(self.job == n), key=costs.__getitem__) for n in set(self.job)]
        fit, flagged = self.fit[winners] > 0, odds[winners] > 0
        return [
            f"{np.mean(costs[self.pairs[:, 0]] < costs[self.pairs[:, 1]]):.1%}",
            *(f"{np.mean(each):.1%}" for each in (fit, flagged[~fit], flagged[fit])),
        ]

    def changed(self, prices, name):
        """The share of jobs whose window moves by over a cell if this price is zero."""

        def window(fits, table):
            costs = sum((table | RULES)[term] * amounts for term, amounts in fits.terms.items())
            best = np.where(fits.possible, costs, np.inf).argmin()
            return np.array([fits.windows.start[best], fits.windows.end[best]])

        table = dict(zip(NAMES, prices, strict=True))
        moves = (
            window(each, table) - window(each, table | {name: 0}) for each in self.every.values()
        )
        return np.mean([abs(each).max() > 1 for each in moves])


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.quality.fit", description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that `collect` filled")
    parser.add_argument("--pull", type=float, default=3, help="towards today's prices")
    arguments = parser.parse_args()
    judged, today = Judged(arguments.folder), np.array(list(PRICES.values()))
    costs, odds = np.zeros((2, len(judged.fit)))
    for fold in range(_FOLDS):
        prices, even = judged.fitted(judged.fold != fold, arguments.pull, today)
        held = judged.fold == fold
        costs[held], odds[held] = (
            judged.amounts[held] @ prices,
            judged.amounts[held] @ (prices * HARMS) - even,
        )
    columns = "Pairs in order", "Cheapest is fit", "Unfit flagged", "Fit flagged"
    print(sheets.markdown(["", *columns], [["On photos left out", *judged.scores(costs, odds)]]))
    prices, even = judged.fitted(judged.fold >= 0, arguments.pull, today)
    rows = (
        [name, old, f"{new:.3g}", f"{judged.changed(prices, name):.1%}"]
        for name, old, new in zip(NAMES, today, prices, strict=True)
    )
    print("\n" + sheets.markdown(["Price", "Today", "Fitted", "Windows that move at 0"], rows))
    print(f"\nEVEN_ODDS = {even:.2f}, from {len(judged.fit)} plans for {len(set(judged.job))} jobs")


if __name__ == "__main__":
    main()
