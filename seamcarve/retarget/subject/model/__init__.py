"""The subject according to a neural network: `--subject model`."""

from seamcarve.retarget.subject.model.probe import importance
from seamcarve.retarget.subject.model.weights import is_installed, load

__all__ = ["importance", "is_installed", "load"]
