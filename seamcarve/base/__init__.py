"""Plain values and errors, with no NumPy, so that `--help` is quick."""
