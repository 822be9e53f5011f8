"""The subject according to a neural network: `--subject model`."""

from seamcarve.retarget.subject.model.decoder import log_odds
from seamcarve.retarget.subject.model.weights import is_installed, load

__all__ = ["is_installed", "load", "log_odds"]
