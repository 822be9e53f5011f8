"""Seam carving: energy, dynamic programming, backtracking and removal.

See docs/internals/algorithm.md.
"""
