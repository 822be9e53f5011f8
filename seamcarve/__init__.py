"""Content-aware image resizing: exact seams, fast, with nothing lost from the file."""

import importlib
from typing import TYPE_CHECKING, Any

from seamcarve.errors import (
    ImageError,
    LimitError,
    MaskError,
    ModelError,
    OptionError,
    ProtectionError,
    ReadError,
    SeamcarveError,
    WriteError,
)

__version__ = "0.1.0"

# Each is imported when it is first used, so that `seamcarve --help` does not wait for NumPy.
_HOMES = {
    "SeamIndex": "index",
    "energy_map": "energy",
    "hmm": "hmm",
    "remove_object": "removal",
    "resize": "resizing",
    "resize_file": "job",
    "resize_frames": "resizing",
    "seam_probability": "probability",
    "subject_mask": "subject",
    "views": "views",
}

__all__ = [
    "ImageError",
    "LimitError",
    "MaskError",
    "ModelError",
    "OptionError",
    "ProtectionError",
    "ReadError",
    "SeamIndex",
    "SeamcarveError",
    "WriteError",
    "energy_map",
    "hmm",
    "remove_object",
    "resize",
    "resize_file",
    "resize_frames",
    "seam_probability",
    "subject_mask",
    "views",
]

if TYPE_CHECKING:
    from seamcarve import hmm, views
    from seamcarve.energy import energy_map
    from seamcarve.index import SeamIndex
    from seamcarve.job import resize_file
    from seamcarve.probability import seam_probability
    from seamcarve.removal import remove_object
    from seamcarve.resizing import resize, resize_frames
    from seamcarve.subject import subject_mask
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'seamcarve' has no attribute {name!r}")
        module = importlib.import_module(f"seamcarve.{_HOMES[name]}")
        return module if name == _HOMES[name] else getattr(module, name)

    def __dir__() -> list[str]:
        return __all__
