"""What must stay whole: the subject, heads, lettering and straight lines, found on a small copy."""

from seamcarve.retarget.subject.analysis import Analysis, analyse
from seamcarve.retarget.subject.detectors import detector_for

__all__ = ["Analysis", "analyse", "detector_for"]
