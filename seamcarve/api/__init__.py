"""The public functions. Each turns its keywords into options, and calls the layers below."""
