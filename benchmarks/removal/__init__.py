"""Removals whose true ground is known, beside other programs. See docs/removal.md."""
