"""Numba source. `seamcarve.native` compiles and calls it, and nothing but `layout` is imported.

A kernel takes C-contiguous arrays and numbers, allocates nothing, raises nothing, and returns an
integer or None.
"""
