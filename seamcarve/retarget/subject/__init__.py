"""What must stay whole: faces, the salient subject and straight lines, found on a small copy."""

from seamcarve.retarget.subject.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse"]
