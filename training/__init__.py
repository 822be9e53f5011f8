"""The recipe for the detectors' weights. See docs/training.md."""
