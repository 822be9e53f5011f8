"""The metadata to write: true of the new picture, and within what the format holds."""

from seamcarve.files.formats import Format
from seamcarve.files.metadata import exif, ifd, photoshop
from seamcarve.files.picture import Metadata, Picture

_LABELS = {
    "icc": "colour profile",
    "exif": "EXIF",
    "xmp": "XMP",
    "iptc": "IPTC",
    "dpi": "DPI",
    "comment": "comment",
}


def fit_metadata(
    picture: Picture, format: Format, strip: bool, keep_credit: bool, notes: list[str]
) -> Metadata:
    metadata = picture.metadata
    if metadata.icc and not picture.profile:
        notes.append("colour profile dropped, as it is not for these pixels")
        metadata = metadata._replace(icc=b"")
    if strip and keep_credit:
        from seamcarve.files.metadata.credit import only_credit

        metadata = only_credit(metadata, format)
    elif strip:
        metadata = Metadata(metadata.icc, metadata.cicp, metadata.gamma, nits=metadata.nits)
    lost = [label for name, label in _LABELS.items() if _lost(metadata, name, format)]
    if _lost(metadata, "text", format) and any(k.endswith(b"Xt") for k, _ in metadata.text):
        lost.append("PNG text fields")
    if lost:
        notes.append(f"{format.name} has no place for the {', '.join(lost)}")
    kept = metadata.held_by(format)
    if "exif" in format.holds and (metadata.exif or (metadata.dpi and not kept.dpi)):
        # EXIF's DPI is rewritten if it is the only place for one, or if turning swapped it.
        old = exif.dpi_in(ifd.parse(metadata.exif))
        dpi = metadata.dpi if not kept.dpi or (old and old[0] != old[1]) else None
        fresh = exif.refresh(metadata.exif, picture.width, picture.height, dpi, notes)
        kept = kept._replace(exif=fresh)
    if kept.xmp:
        from seamcarve.files.metadata import xmp

        kept = kept._replace(xmp=xmp.refresh(kept.xmp, picture.width, picture.height))
        if not kept.xmp:
            notes.append("damaged XMP dropped")
    return kept._replace(iptc=photoshop.refresh(kept.iptc))


def _lost(metadata: Metadata, name: str, format: Format) -> bool:
    places = {"dpi", "exif"} if name == "dpi" else {name}
    return bool(getattr(metadata, name)) and not places & format.holds
