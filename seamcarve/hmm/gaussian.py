"""Emissions that are real numbers, or vectors of independent ones."""

import math

import numpy as np
from numpy.typing import ArrayLike

from seamcarve.base.errors import ModelError
from seamcarve.hmm import checks
from seamcarve.hmm.chain import Evidence, built_in
from seamcarve.hmm.checks import Floats, Integers
from seamcarve.native.kernel import Kernel

_gaussian_logs = Kernel("hmm.emissions", "gaussian_logs")
_refit_gaussian = Kernel("hmm.emissions", "refit_gaussian")


class Gaussian:
    """A normal distribution for each state.

    `means` and `variances` are both N, for observations of shape T; or both N x D, for
    observations of shape T x D with a diagonal covariance.

    Fitting keeps variances at `min_variance` or above, since a state that settles on one value has
    an unbounded likelihood. By default, that is a billionth of each variance given here.
    """

    def __init__(
        self, means: ArrayLike, variances: ArrayLike, *, min_variance: float | None = None
    ) -> None:
        means, variances = checks.floats("means", means), checks.floats("variances", variances)
        if means.ndim not in (1, 2):
            raise ModelError(
                f"means must have shape (states,) or (states, features), not {means.shape}"
            )
        checks.require_shape("variances", variances, *means.shape)
        checks.require("means", means, np.isfinite(means), "a mean must be finite")
        valid = np.isfinite(variances) & (variances > 0)
        checks.require("variances", variances, valid, "a variance must be positive and finite")
        if min_variance is None:
            floor = np.maximum(variances * 1e-9, math.ulp(0))
        elif 0 < min_variance <= variances.min():
            floor = np.full_like(variances, min_variance)
        else:
            raise ModelError(
                f"min_variance is {min_variance}, but must be above 0 and at most the smallest "
                f"variance, {variances.min()}"
            )
        self._shape, self._states = means.shape, len(means)
        # States come last for the kernels, whose vectors run across them.
        self._moments = np.array([means, variances, floor]).reshape(3, len(means), -1).mT.copy()

    @property
    def means(self) -> Floats:
        """N or N x D, read-only."""
        return checks.frozen(self._moments[0].T.reshape(self._shape))

    @property
    def variances(self) -> Floats:
        """N or N x D, read-only."""
        return checks.frozen(self._moments[1].T.reshape(self._shape))

    def __repr__(self) -> str:
        return f"Gaussian(means={self.means!r}, variances={self.variances!r})"

    def check(self, name: str, observations: ArrayLike) -> Floats:
        """The observations as a contiguous T x D array of finite numbers."""
        points = checks.floats(name, observations)
        checks.require_shape(name, points, "steps", *self._shape[1:])
        checks.require(name, points, np.isfinite(points), "an observation must be finite")
        return points.reshape(len(points), -1)

    def evidence(self, points: Floats) -> Evidence:
        """The log densities of checked observations."""
        logs, spare = np.empty((len(points), self._states)), np.empty((2, self._states))
        _gaussian_logs(built_in(self._states), points, self._moments, spare, logs)
        return Evidence(logs)

    def emit(self, states: Integers, random: np.random.Generator) -> Floats:
        """One observation for each of `states` (T)."""
        return random.normal(self.means[states], np.sqrt(self.variances)[states])

    def refit(self, points: Floats, posterior: Floats) -> "Gaussian":
        """The likeliest emissions, given checked observations and their posterior (T x N)."""
        fitted = object.__new__(Gaussian)  # There is nothing to check.
        fitted._shape, fitted._states = self._shape, self._states
        fitted._moments = self._moments.copy()
        _refit_gaussian(points, posterior, np.empty((2, self._states)), fitted._moments)
        return fitted
