"""Content-aware image resizing: exact seams, fast, with the subject kept whole."""

import importlib
from typing import TYPE_CHECKING, Any

from seamcarve.base.errors import (
    ImageError,
    LimitError,
    MaskError,
    ModelError,
    OptionError,
    ProtectionError,
    ReadError,
    SeamcarveError,
    SubjectError,
    WriteError,
)

__version__ = "0.2.0"

# Each is imported when it is first used, so that `seamcarve --help` does not wait for NumPy.
_HOMES = {
    "Report": "retarget.report",
    "SeamIndex": "api.index",
    "Written": "batch.job",
    "energy_map": "api.maps",
    "hmm": "hmm",
    "remove_file": "api.files",
    "remove_object": "api.images",
    "resize": "api.images",
    "resize_all": "api.images",
    "resize_file": "api.files",
    "resize_file_all": "api.files",
    "resize_frames": "api.images",
    "seam_probability": "api.maps",
    "subject_mask": "api.maps",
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
    "Report",
    "SeamIndex",
    "SeamcarveError",
    "SubjectError",
    "WriteError",
    "Written",
    "energy_map",
    "hmm",
    "remove_file",
    "remove_object",
    "resize",
    "resize_all",
    "resize_file",
    "resize_file_all",
    "resize_frames",
    "seam_probability",
    "subject_mask",
    "views",
]

if TYPE_CHECKING:
    from seamcarve import hmm, views
    from seamcarve.api.files import remove_file, resize_file, resize_file_all
    from seamcarve.api.images import remove_object, resize, resize_all, resize_frames
    from seamcarve.api.index import SeamIndex
    from seamcarve.api.maps import energy_map, seam_probability, subject_mask
    from seamcarve.batch.job import Written
    from seamcarve.retarget.report import Report
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'seamcarve' has no attribute {name!r}")
        module = importlib.import_module(f"seamcarve.{_HOMES[name]}")
        return module if name == _HOMES[name] else getattr(module, name)

    def __dir__() -> list[str]:
        return __all__
