"""Kernels of `seamcarve.retarget.planner`."""
