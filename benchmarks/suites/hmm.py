"""`seamcarve.hmm` against whichever of hmmlearn's two implementations is faster."""

import itertools
import logging
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM, GaussianHMM

from seamcarve.hmm import HMM, Gaussian

TARGET = 2
SYMBOLS = 8
STATES = (2, 16, 128)
STEPS = (100, 100_000)
# Our method, and hmmlearn's name for it.
TASKS = {
    "likelihood": (HMM.log_likelihood, "score"),
    "posterior": (HMM.posterior, "predict_proba"),
    "Viterbi": (HMM.viterbi, "decode"),
    "fit step": (lambda model, observations: model.fit([observations], iterations=1), "fit"),
}


def run() -> list[dict[str, str]]:
    # hmmlearn warns of every fit with more parameters than data.
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    cases = itertools.product(("categorical", "Gaussian"), STATES, STEPS, TASKS)
    return [_row(*case) for case in cases]


def _row(kind: str, states: int, steps: int, task: str) -> dict[str, str]:
    model = _model(kind, states)
    _, observations = model.sample(steps, seed=1)
    method, name = TASKS[task]

    def rival(implementation: str, length: int) -> float:
        # A new one each time, outside the timing, since `fit` changes it.
        theirs = _hmmlearn(model, implementation)
        return _seconds(partial(getattr(theirs, name), observations[:length, None]))

    # The slower implementation can take a minute on the largest case, so a prefix picks between
    # them there. Everywhere else both run in full.
    heavy = steps * states**2 > 1e8
    rivals = ["scaling", "log"]
    if heavy:
        rivals = [min(rivals, key=lambda each: min(rival(each, 500) for _ in range(3)))]
    method(model, observations[:2])  # Loads the kernels.
    ours, theirs = [], []
    for _ in range(3 if heavy else 7 if steps > 1000 else 50):
        ours.append(_seconds(partial(method, model, observations)))
        theirs += [(rival(each, steps), each) for each in rivals]
    best, implementation = min(theirs)
    ratio = best / min(ours)
    return {
        "Emission": kind,
        "States": str(states),
        "Steps": f"{steps:,}",
        "Task": task,
        "seamcarve": f"{min(ours) * 1000:.3f} ms",
        "hmmlearn": f"{best * 1000:.3f} ms ({implementation})",
        "Ratio": f"{ratio:.1f}x" + (" MISS" if ratio < TARGET else ""),
    }


def _seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def _model(kind: str, states: int) -> HMM:
    random = np.random.default_rng(0)
    emission = (
        Gaussian(random.normal(0, 2, states), random.uniform(0.5, 2, states))
        if kind == "Gaussian"
        else random.dirichlet(np.ones(SYMBOLS), states)
    )
    ones = np.ones(states)
    return HMM(random.dirichlet(ones), random.dirichlet(ones, states), emission)


def _hmmlearn(model: HMM, implementation: str) -> CategoricalHMM | GaussianHMM:
    options = {"implementation": implementation, "init_params": "", "n_iter": 1}
    if isinstance(model.emission, Gaussian):
        theirs = GaussianHMM(len(model.start), **options)
        theirs.means_ = model.emission.means[:, None].copy()
        theirs.covars_ = model.emission.variances[:, None].copy()
    else:
        theirs = CategoricalHMM(len(model.start), n_features=SYMBOLS, **options)
        theirs.emissionprob_ = model.emission.copy()
    theirs.startprob_, theirs.transmat_ = model.start.copy(), model.transition.copy()
    return theirs
