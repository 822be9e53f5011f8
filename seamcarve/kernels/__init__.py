"""Numba source, in folders named for the layers that call it through `seamcarve.native`.

A kernel takes C-contiguous arrays and numbers, allocates nothing, raises nothing, and returns an
integer or None. It imports only from its own folder and from this one, since those are what its
stored code is keyed by. A `layout` module has the numbers that wrappers share, with no Numba.
"""
