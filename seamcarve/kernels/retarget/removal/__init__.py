"""Filling a hole: compare patches, choose among them, and level their tone."""
