"""Kernels of `seamcarve.hmm`."""
