"""One step of Baum-Welch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seamcarve.base.errors import ModelError
from seamcarve.hmm.categorical import Categorical
from seamcarve.hmm.chain import Chain
from seamcarve.hmm.forward_backward import forward, smooth
from seamcarve.hmm.gaussian import Gaussian
from seamcarve.hmm.probabilities import from_counts
from seamcarve.kernels.hmm import layout

Emission = Categorical | Gaussian


def improve(
    chain: Chain, emission: Emission, observations: NDArray[Any], lengths: list[int]
) -> tuple[Chain, Emission, float]:
    """A better chain and emission, and the log-likelihood under the given ones.

    `observations` are checked sequences of these `lengths`, end to end.
    """
    states = len(chain.start)
    posterior = np.empty((len(observations), states))
    starts, moves = np.zeros(states), np.zeros((1, states, states))
    total, first = 0.0, 0
    for number, length in enumerate(lengths):
        span = slice(first, first + length)
        total += smooth(chain, emission.evidence(observations[span]), posterior[span], moves)
        if total == -np.inf:
            table = forward(chain, emission.evidence(observations[span]), layout.LOGS)
            raise ModelError(
                f"sequences[{number}] is impossible under this model at step "
                f"{table.max(axis=1).argmin()}, and fitting cannot raise a probability from zero. "
                "Start from a model that allows it"
            )
        starts += posterior[first]
        first += length
    better = Chain(starts / len(lengths), from_counts(moves[0], chain.transition))
    return better, emission.refit(observations, posterior), total
