"""The recipe for the detectors' weights. See docs/detector.md."""
