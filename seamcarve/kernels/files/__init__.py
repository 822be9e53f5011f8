"""Kernels of `seamcarve.files`."""
