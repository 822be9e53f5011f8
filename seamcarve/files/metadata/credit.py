"""Who made a picture, who holds the rights, and on what terms."""

import contextlib
import html
import re
import zlib

from seamcarve.files.codecs.png_metadata import decoded, text_of
from seamcarve.files.formats import Format
from seamcarve.files.metadata import ifd, packet, photoshop
from seamcarve.files.metadata.allowlist import Allowlist, keep_only
from seamcarve.files.picture import Metadata

_ARTIST, _COPYRIGHT, _WINDOWS_AUTHOR, _PHOTOGRAPHER = 315, 33432, 40093, 0xA437
_IPTC_PREAMBLE = {(1, 0), (1, 90), (2, 0)}  # Versions, and the character set.
_XMP = re.compile(
    r"http://purl\.org/dc/(elements/1\.1/(creator|rights)|terms/(license|rightsHolder))"
    r"|http://ns\.adobe\.com/xap/1\.0/rights/(Marked|Owner|UsageTerms|WebStatement|Certificate)"
    r"|http://ns\.adobe\.com/photoshop/1\.0/(Credit|Source|AuthorsPosition)"
    r"|http://ns\.adobe\.com/tiff/1\.0/(Artist|Copyright)"
    r"|http://creativecommons\.org/ns#(license|attribution(Name|URL))"
    r"|http://ns\.useplus\.org/ldf/xmp/1\.0/(Licensor|CopyrightOwner|ImageCreator|DataMining)"
)
CREDIT = Allowlist(
    exif=lambda tag, _: tag in (_ARTIST, _COPYRIGHT, _WINDOWS_AUTHOR, _PHOTOGRAPHER),
    xmp=lambda node: bool(_XMP.fullmatch(node.name)),
    # By-line and its title, credit, source and copyright.
    iptc={*_IPTC_PREAMBLE, *((2, n) for n in (80, 85, 110, 115, 116))},
    text=lambda _, keyword: keyword in (b"Author", b"Copyright", b"Disclaimer"),
)

_DC, _PHOTOSHOP = "http://purl.org/dc/elements/1.1/", "http://ns.adobe.com/photoshop/1.0/"
_RIGHTS = "http://ns.adobe.com/xap/1.0/rights/"
# XMP's namespace, name and kind of array for the same in EXIF, IPTC and PNG text.
_IN_XMP = {
    (_DC, "dc:creator", "Seq"): (_ARTIST, (2, 80), b"Author"),
    (_DC, "dc:rights", "Alt"): (_COPYRIGHT, (2, 116), b"Copyright"),
    (_PHOTOSHOP, "photoshop:AuthorsPosition", ""): ((2, 85),),
    (_PHOTOSHOP, "photoshop:Credit", ""): ((2, 110),),
    (_PHOTOSHOP, "photoshop:Source", ""): ((2, 115),),
    (_RIGHTS, "xmpRights:UsageTerms", "Alt"): (b"Disclaimer",),
}


def only_credit(metadata: Metadata, format: Format) -> Metadata:
    """Colour and credit. What the format has no other place for moves to XMP, as for WebP."""
    kept = keep_only(CREDIT, metadata)[0]._replace(dpi=None)
    if all(number in _IPTC_PREAMBLE for number, _ in photoshop.datasets(kept.iptc)):
        kept = kept._replace(iptc=b"")
    if "xmp" not in format.holds:
        return kept
    placed = kept.held_by(format)
    unplaced = {key: texts for key, texts in _texts(kept).items() if key not in _texts(placed)}
    xmp = _with_texts(kept.xmp, unplaced) if unplaced else kept.xmp
    return kept._replace(exif=placed.exif, iptc=placed.iptc, text=placed.text, xmp=xmp)


def _texts(metadata: Metadata) -> dict[object, list[str]]:
    """By EXIF tag, IPTC dataset or PNG keyword."""
    found: list[tuple[object, bytes]] = []
    found += [(tag, field.data) for tag, field in ifd.parse(metadata.exif).fields.items()]
    found += [(number, whole[5:]) for number, whole in photoshop.datasets(metadata.iptc)]
    for kind, body in metadata.text:
        keyword, _, rest = body.partition(b"\0")
        with contextlib.suppress(ValueError, IndexError, zlib.error):  # No reader could show it.
            found.append((keyword, text_of(kind, rest)))
    texts: dict[object, list[str]] = {}
    for key, data in found:
        if text := decoded(data.replace(b"\0", b" ")).strip():
            texts.setdefault(key, []).append(text)
    return texts


def _with_texts(xmp: bytes, texts: dict[object, list[str]]) -> bytes:
    """XMP with those of the texts that it has no word of its own on."""
    root = packet.parse(xmp)
    present = {node.name for node in root.walk()} if root else set()
    properties = ""
    for (namespace, name, array), keys in _IN_XMP.items():
        prefix, local = name.split(":")
        values = [html.escape(text) for text in next((texts[k] for k in keys if k in texts), [])]
        if values and namespace + local not in present:
            items = "".join(f"<rdf:li>{each}</rdf:li>" for each in values)
            if array == "Alt":
                items = f'<rdf:li xml:lang="x-default">{values[0]}</rdf:li>'
            body = f"<rdf:{array}>{items}</rdf:{array}>" if array else values[0]
            properties += f'<{name} xmlns:{prefix}="{namespace}">{body}</{name}>'
    description = f'<rdf:Description xmlns:rdf="{packet.RDF}" rdf:about="">{properties}'
    added = packet.parse(f"{description}</rdf:Description>".encode())
    empty = f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{packet.RDF}"/></x:xmpmeta>'
    root = root or packet.parse(empty.encode())
    if not (properties and added and root and (rdf := root.find("RDF"))):
        return xmp
    rdf.children.append(added)
    return packet.serialise(root)
