"""Numba source. Nothing here is imported at run time: `seamcarve.native` compiles and calls it.

A kernel takes C-contiguous arrays and numbers, allocates nothing, raises nothing, and returns an
integer or None.
"""
