"""Every error that seamcarve raises on purpose. A message is one line: cause, then way out."""


class SeamcarveError(Exception):
    """The base of all of seamcarve's errors."""


class OptionError(SeamcarveError, ValueError):
    """A size or option that is wrong whatever the picture."""


class ImageError(SeamcarveError, ValueError):
    """An array that is not a picture, or that does not fit the others."""


class LimitError(SeamcarveError, ValueError):
    """A picture, or a requested size, past the stated limits."""


class MaskError(SeamcarveError, ValueError):
    """A mask, box or weight map that cannot be used on this picture."""


class ProtectionError(MaskError):
    """A job that cannot be done without touching protected pixels."""


class ReadError(SeamcarveError):
    """A file that is missing, damaged or not a picture."""


class WriteError(SeamcarveError):
    """An output that cannot be encoded or stored."""


class ModelError(SeamcarveError, ValueError):
    """A hidden Markov model, or observations, that do not make sense."""
