"""Pixels, masks, the canvas that holds them, and the steps that change it."""
