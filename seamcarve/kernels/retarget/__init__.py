"""Kernels of `seamcarve.retarget`."""
