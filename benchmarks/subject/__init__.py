"""Train the small network behind the built-in importance map. docs/subject.md has the commands."""
