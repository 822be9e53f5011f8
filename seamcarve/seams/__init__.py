"""Seam carving: energy, dynamic programming, backtracking and removal. See docs/algorithm.md."""
