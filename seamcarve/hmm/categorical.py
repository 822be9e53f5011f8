"""Emissions that are symbols 0 to K - 1."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from seamcarve.hmm import checks, probabilities
from seamcarve.hmm.chain import Evidence
from seamcarve.hmm.checks import Floats, Integers
from seamcarve.native.kernel import Kernel

_tally = Kernel("hmm.emissions", "tally")


class Categorical:
    """A checked N x K matrix of emission probabilities."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix

    @cached_property
    def _logs(self) -> Floats:
        return probabilities.log(self.matrix.T)

    def check(self, name: str, observations: ArrayLike) -> Integers:
        """The observations as a contiguous array (T) of symbols in range."""
        symbols, count = checks.numbers(name, observations), self.matrix.shape[1]
        checks.require_shape(name, symbols, "steps")
        valid = (symbols >= 0) & (symbols < count)
        if symbols.dtype.kind == "f":
            valid &= symbols == np.floor(symbols)
        checks.require(name, symbols, valid, f"symbols are whole numbers from 0 to {count - 1}")
        return checks.converted(symbols, np.int64)

    def evidence(self, symbols: Integers) -> Evidence:
        """The log-likelihoods of checked observations."""
        if len(symbols) < len(self._logs):  # A short sentence need not pay for the vocabulary.
            return Evidence(self._logs[symbols])
        return Evidence(self._logs.copy(), symbols)

    def emit(self, states: Integers, random: np.random.Generator) -> Integers:
        """One observation for each of `states` (T)."""
        symbols = np.empty_like(states)
        probabilities.draw(self.matrix, states, random, symbols)
        return symbols

    def refit(self, symbols: Integers, posterior: Floats) -> "Categorical":
        """The likeliest emissions, given checked observations and their posterior (T x N)."""
        counts = np.zeros(self.matrix.shape)
        _tally(symbols, posterior, counts)
        return Categorical(probabilities.from_counts(counts, self.matrix))
