"""What may stay in a file once an object has been taken out of its picture.

Any free text may name the object, and any unknown block may show it. So these are lists of what
is kept: the camera and its settings, dates, the position, and who holds the rights.
"""

import re
from dataclasses import replace

from seamcarve.files.metadata import ifd, packet
from seamcarve.files.metadata.allowlist import Allowlist, keep_only
from seamcarve.files.metadata.credit import CREDIT
from seamcarve.files.picture import Picture

_NOTE = "dropped captions, keywords and other metadata that could name what was removed"
_NUMERIC, _MOST_NUMBER_BYTES = {3, 4, 5, 8, 9, 10, 11, 12}, 64
_EXIF_TEXT = {
    *(271, 272, 305, 306),  # Camera, software and date.
    *(0x9000, 0x9101, 0xA000, 0xA300, 0xA301, 0xA302),  # Versions and the sensor's layout.
    *(0x9003, 0x9004, 0x9010, 0x9011, 0x9012, 0x9290, 0x9291, 0x9292),  # Times.
    *(0xA430, 0xA431, 0xA433, 0xA434, 0xA435),  # Owner and lens.
    *(*range(28), 29),  # GPS, but for the name of the area; and interoperability.
}
_IPTC = {(2, n) for n in (55, 60, 62, 63, 118)}  # Dates, times and contact.
_PNG_TEXT = {b"Creation Time", b"Software", b"Source"}
_XMP = re.compile(
    r"http://purl\.org/dc/elements/1\.1/(date|format)"
    r"|http://ns\.adobe\.com/xap/1\.0/((Create|Modify|Metadata)Date|CreatorTool|Rating)"
    r"|http://ns\.adobe\.com/photoshop/1\.0/(DateCreated|ColorMode|ICCProfile)"
    r"|http://ns\.adobe\.com/tiff/1\.0/(Make|Model|Software|DateTime)"
    r"|http://ns\.adobe\.com/exif/1\.0/(DateTime\w+|Flash|ISOSpeedRatings|aux/Lens(Info|ID)?"
    r"|GPS(L(at|ong)itude|TimeStamp|\w+Ref))"
    r"|http://cipa\.jp/exif/1\.0/Lens(Make|Model|Specification)"
    r"|http://iptc\.org/std/Iptc4xmpCore/1\.0/xmlns/CreatorContactInfo"
    r"|http://iptc\.org/std/Iptc4xmpExt/2008-02-29/DigitalSourceType"
    r"|http://ns\.google\.com/photos/1\.0/panorama/(ProjectionType|UsePanoramaViewer)"
)
# In these namespaces, a property that is only a number stays too.
_XMP_SETTINGS = re.compile(
    r"http://ns\.(adobe\.com/(tiff|exif)/1\.0/|google\.com/photos/1\.0/panorama/)"
)


def forget_content(picture: Picture) -> Picture:
    """The picture with no metadata that could name or show anything in it."""
    allowed = Allowlist(_exif_stays, _xmp_stays, CREDIT.iptc | _IPTC, _text_stays)
    metadata, dropped = keep_only(allowed, picture.metadata)
    return replace(picture, metadata=metadata, losses=picture.losses + (_NOTE,) * dropped)


def _exif_stays(tag: int, field: ifd.Field) -> bool:
    number = field.kind in _NUMERIC and len(field.data) <= _MOST_NUMBER_BYTES
    return number or tag in _EXIF_TEXT or CREDIT.exif(tag, field)


def _xmp_stays(node: packet.Node) -> bool:
    number = not (node.children or node.attributes) and re.fullmatch(r"[-+./\d\s]{1,40}", node.text)
    setting = number and _XMP_SETTINGS.match(node.name)
    return bool(setting or _XMP.fullmatch(node.name) or CREDIT.xmp(node))


def _text_stays(kind: bytes, keyword: bytes) -> bool:
    return kind in (b"pHYs", b"tIME") or keyword in _PNG_TEXT or CREDIT.text(kind, keyword)
