"""Content-aware image resizing."""

__version__ = "0.1.0"
