"""Kernels of `seamcarve.image`."""
