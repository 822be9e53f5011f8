"""The recipe for the detectors' weights. See docs/internals/detector.md."""
