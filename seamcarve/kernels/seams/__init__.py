"""Kernels of `seamcarve.seams`. Start at `search`."""
