"""XMP: its copies of the size, the places that it marks, and the other pictures that it holds."""

import re

from seamcarve.files.metadata import packet

_TIFF, _EXIF = "http://ns.adobe.com/tiff/1.0/", "http://ns.adobe.com/exif/1.0/"
_PANORAMA = "http://ns.google.com/photos/1.0/panorama/"
# These are matched against a property's namespace and name, joined.
_OTHER_PICTURES = re.compile(
    r"http://ns\.adobe\.com/(xap/1\.0/(Thumbnails|PageInfo|g/img/)|hdr-gain-map/|xmp/note/)"
    r"|http://ns\.google\.com/photos/(dd/|1\.0/(image|depthmap|audio|container)/)"
    r"|http://ns\.google\.com/photos/1\.0/camera/(MotionPhoto|MicroVideo|Relit|hdrp|Hdr|shot_log)"
    r"|http://ns\.apple\.com/(HDRGainMap|pixeldatainfo|depthData)/"
)
_OLD_GEOMETRY = re.compile(
    r"http://ns\.adobe\.com/exif/1\.0/Subject(Area|Location)"
    r"|http://ns\.adobe\.com/camera-raw-settings/1\.0/"
    r"(Crop|HasCrop|\w+BasedCorrections|Retouch|RemoveAreas|RedEyeInfo|Upright|Perspective)"
    r"|http://ns\.apple\.com/adjustment-settings/1\.0/(Crop|Affine)"
    r"|http://ns\.google\.com/photos/1\.0/focus/"
    r"|http://ns\.microsoft\.com/photo/1\.1/?PanoramicStitch"
    r"|http://www\.dji\.com/drone-dji/1\.0/(Calibrated|Dewarp)"
    r"|http://darktable\.sf\.net/mask"
)
_BASE64_PICTURE = ("/9j/", "iVBORw0KGgo", "R0lGOD", "data:image/")


def refresh(xmp: bytes, width: int, height: int) -> bytes:
    """XMP for an upright picture of this size. Empty if it cannot be parsed, and so checked."""
    if not (root := packet.parse(xmp)):
        return b""
    values = {
        f"{_TIFF}Orientation": 1,
        f"{_TIFF}ImageWidth": width,
        f"{_TIFF}ImageLength": height,
        f"{_EXIF}PixelXDimension": width,
        f"{_EXIF}PixelYDimension": height,
    }
    scale = _panorama_scale(root, width, height)
    root.drop(
        lambda node: (
            _OTHER_PICTURES.match(node.name)
            or node.text.lstrip().startswith(_BASE64_PICTURE)
            or _OLD_GEOMETRY.match(node.name)
            or (not scale and node.namespace == _PANORAMA)
        )
    )
    for node in root.walk():
        if node.name in values and not node.children:
            node.text = str(values[node.name])
        elif scale and node.namespace == _PANORAMA and node.local.endswith("Pixels"):
            across = "Width" in node.local or "Left" in node.local
            node.text = str(round(node.integer(node.local) * scale[0 if across else 1]))
    return packet.serialise(root)


def _panorama_scale(root: packet.Node, width: int, height: int) -> tuple[float, float] | None:
    """How each side was scaled. In other proportions, a picture no longer maps to a sphere."""
    wide, high = (root.integer(f"CroppedAreaImage{s}Pixels") for s in ("Width", "Height"))
    if wide > 0 and high > 0 and abs(width * high - height * wide) <= max(wide, high):
        return width / wide, height / high
    return None
