"""Hidden Markov models, with categorical or Gaussian emissions.

In shapes, T counts steps, N states, K symbols and D features. The methods are those of Rabiner's
"A tutorial on hidden Markov models and selected applications in speech recognition" (1989).
"""

from seamcarve.hmm.decoding import viterbi
from seamcarve.hmm.gaussian import Gaussian
from seamcarve.hmm.model import HMM

__all__ = ["HMM", "Gaussian", "viterbi"]
