"""Real objects removed, beside other programs. See docs/internals/removal.md."""
