"""Files that people take for pictures and that we cannot read: what each is, and what to do."""

import re

RAW = "this is a camera's raw file. Develop it to TIFF or JPEG first, as darktable does."
_VIDEO = (
    "this is a video, which can only be resized from the path of an MP4, MOV, MKV or WebM file. "
    "Name one, or take a frame from it: ffmpeg -i VIDEO -frames:v 1 frame.png."
)
_DRAWING = "this is a drawing or a document, with no pixels. Export it as PNG first."
_UNKNOWN = "not a picture in a known format. Convert it to PNG, JPEG or TIFF."

# Canon, Fujifilm, Olympus, Panasonic, Minolta and Sigma. The other makers' files begin as TIFF.
_RAW_START = rb"II\*\0....CR|....ftypcrx |II.{4}HEAPCCDR|FUJIFILM|IIR[OS]|MMOR|IIU\0|\0MRM|FOVb"
_STARTS = {
    _RAW_START: RAW,
    rb"....(ftyp(?!M4[AB])|moov|mdat|wide)|\x1aE\xdf\xa3|RIFF....AVI |FLV\x01|\0\0\x01[\xb3\xba]"
    rb"|0&\xb2u|(....)?G@\0|(....)?G@\x11": _VIDEO,
    rb"%PDF|%!PS|.*<svg|.*DOCTYPE svg": _DRAWING,
}

_NAMES = """
    3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw
    x3f
    3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts webm wmv
    ai cur dcm dds eps exr fits hdr icns jxr kra ora pam pcx pfm sgi svg svgz wdp xcf
"""
UNREAD_EXTENSIONS = frozenset(f".{name}" for name in _NAMES.split())  # lower case, with the dot


def explain_unread(start: bytes) -> str:
    """The message for a file that begins with these bytes."""
    found = (words for pattern, words in _STARTS.items() if re.match(pattern, start, re.DOTALL))
    return next(found, _UNKNOWN)
