"""Kernels of `seamcarve.retarget.subject`."""
