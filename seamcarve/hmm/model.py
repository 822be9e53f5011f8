"""The model that users hold: it checks what it is given, and hands it to the recurrences."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seamcarve.base.errors import ModelError
from seamcarve.hmm import checks, probabilities
from seamcarve.hmm.categorical import Categorical
from seamcarve.hmm.chain import Chain, Evidence
from seamcarve.hmm.checks import Floats, Integers
from seamcarve.hmm.decoding import best_path
from seamcarve.hmm.gaussian import Gaussian
from seamcarve.kernels.hmm import layout


class HMM:
    """A hidden Markov model. It never changes once made.

    `start` (N) gives the first state's probabilities, and row i of `transition` (N x N) those of
    the state after i. `emission` is a `Gaussian`, or an N x K matrix whose row i gives the
    probabilities of symbols 0 to K - 1 in state i.

    Observations have shape T, or T x D for a `Gaussian` of D features. Those that the model cannot
    produce have a log-likelihood of -inf, and every probability conditional on them is 0.
    """

    def __init__(
        self, start: ArrayLike, transition: ArrayLike, emission: ArrayLike | Gaussian
    ) -> None:
        start = checks.distributions("start", start, "states")
        states = len(start)
        self._chain = Chain(start, checks.distributions("transition", transition, states, states))
        self._emission: Categorical | Gaussian
        if isinstance(emission, Gaussian):
            checks.require_shape("means", emission.means, states, *emission.means.shape[1:])
            self._emission = emission
        else:
            matrix = checks.distributions("emission", emission, states, "symbols")
            self._emission = Categorical(matrix)

    @property
    def start(self) -> Floats:
        """N, read-only."""
        return checks.frozen(self._chain.start.view())

    @property
    def transition(self) -> Floats:
        """N x N, read-only."""
        return checks.frozen(self._chain.transition.view())

    @property
    def emission(self) -> Floats | Gaussian:
        """The read-only N x K matrix, or the `Gaussian`."""
        emission = self._emission
        return emission if isinstance(emission, Gaussian) else checks.frozen(emission.matrix.view())

    def __repr__(self) -> str:
        return (
            f"HMM(start={self.start!r}, transition={self.transition!r}, emission={self.emission!r})"
        )

    def sample(
        self, steps: int, *, seed: int | np.random.Generator | None = None
    ) -> tuple[Integers, NDArray[Any]]:
        """Random states (T), and the observations that they emit."""
        checks.require_count("steps", steps)
        random = np.random.default_rng(seed)
        # The start is one more row of transitions, out of a state that comes before the first.
        walk = np.full(int(steps) + 1, len(self.start), np.int64)
        probabilities.draw(np.vstack([self.transition, self.start]), walk, random, walk[1:])
        return walk[1:], self._emission.emit(walk[1:], random)

    def log_likelihood(self, observations: ArrayLike) -> float:
        """log P(observations), by the forward algorithm."""
        return self._chain.forward(self._evidence(observations), np.empty((0, 0)), layout.NOTHING)

    def log_forward(self, observations: ArrayLike) -> Floats:
        """T x N: log P(observations up to and including t, and state i at t)."""
        return self._forward_table(self._evidence(observations), layout.LOGS)

    def log_backward(self, observations: ArrayLike) -> Floats:
        """T x N: log P(observations after t | state i at t)."""
        return self._chain.log_backward(self._evidence(observations))

    def filter(self, observations: ArrayLike) -> Floats:
        """T x N: P(state i at t | observations up to and including t)."""
        return self._forward_table(self._evidence(observations), layout.PLAIN)

    def posterior(self, observations: ArrayLike) -> Floats:
        """T x N: P(state i at t | all observations), by forward-backward."""
        evidence = self._evidence(observations)
        steps, states = evidence.shape
        posterior = np.empty((steps, states))
        self._chain.smooth(evidence, posterior, np.empty((0, states, states)))
        return posterior

    def pairwise_posterior(self, observations: ArrayLike) -> Floats:
        """(T - 1) x N x N: P(state i at t, and state j at t + 1 | all observations)."""
        evidence = self._evidence(observations)
        steps, states = evidence.shape
        pairs = np.zeros((steps - 1, states, states))
        self._chain.smooth(evidence, np.empty((steps, states)), pairs)
        return pairs

    def viterbi(self, observations: ArrayLike) -> tuple[Integers, float]:
        """The likeliest states (T), and log P(those states, and the observations).

        Ties go to the lowest last state and the lowest predecessor. With a log-probability of
        -inf, the path means nothing.
        """
        chain = self._chain
        return best_path(chain.log_start, chain.log_transition, self._evidence(observations))

    def fit(
        self,
        sequences: Iterable[ArrayLike],
        *,
        iterations: int = 100,
        tolerance: float | None = 1e-4,
    ) -> tuple["HMM", list[float]]:
        """A new model, improved from this one by Baum-Welch, and the history of the climb.

        history[k] is the log-likelihood of all `sequences` as step k begins, so the new model's is
        at least history[-1]. Fitting ends after `iterations` steps, or once an entry gains less
        than `tolerance` on the one before; None runs every step. Zero probabilities stay zero, and
        a state that is never visited keeps its parameters.
        """
        checks.require_count("iterations", iterations)
        if tolerance is not None and not tolerance >= 0:
            raise ModelError(f"tolerance must be 0 or more, or None, not {tolerance!r}")
        observations, lengths = self._joined(sequences)
        model, history = self, []
        for step in range(iterations):
            model, log_likelihood = model._improved(observations, lengths)
            history.append(log_likelihood)
            if step and tolerance is not None and history[-1] - history[-2] < tolerance:
                break
        return model, history

    def _improved(self, observations: NDArray[Any], lengths: list[int]) -> tuple["HMM", float]:
        """One step of Baum-Welch, and this model's log-likelihood, on sequences laid end to end."""
        chain, emission, states = self._chain, self._emission, len(self._chain.start)
        posterior = np.empty((len(observations), states))
        starts, moves = np.zeros(states), np.zeros((1, states, states))
        total, first = 0.0, 0
        for number, length in enumerate(lengths):
            span = slice(first, first + length)
            total += chain.smooth(emission.evidence(observations[span]), posterior[span], moves)
            if total == -np.inf:
                table = self._forward_table(emission.evidence(observations[span]), layout.LOGS)
                raise ModelError(
                    f"sequences[{number}] is impossible under this model at step "
                    f"{table.max(axis=1).argmin()}, and fitting cannot raise a probability from "
                    "zero. Start from a model that allows it"
                )
            starts += posterior[first]
            first += length
        better = object.__new__(HMM)  # There is nothing to check.
        transition = probabilities.from_counts(moves[0], chain.transition)
        better._chain = Chain(starts / len(lengths), transition)
        better._emission = emission.refit(observations, posterior)
        return better, total

    def _forward_table(self, evidence: Evidence, keep: int) -> Floats:
        table = np.empty(evidence.shape)
        self._chain.forward(evidence, table, keep)
        return table

    def _joined(self, sequences: Iterable[ArrayLike]) -> tuple[NDArray[Any], list[int]]:
        checked: list[NDArray[Any]] = []
        for number, sequence in enumerate(sequences):
            if np.isscalar(sequence):
                raise ModelError(
                    "fit takes a list of sequences. For one, write fit([observations])"
                )
            checked.append(self._emission.check(f"sequences[{number}]", sequence))
        if not checked:
            raise ModelError("fit needs at least one sequence")
        joined = np.concatenate(checked) if len(checked) > 1 else checked[0]
        return joined, [len(each) for each in checked]

    def _evidence(self, observations: ArrayLike) -> Evidence:
        checked: NDArray[Any] = self._emission.check("observations", observations)
        return self._emission.evidence(checked)
