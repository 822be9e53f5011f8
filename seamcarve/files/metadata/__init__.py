"""EXIF, XMP and IPTC: read where needed, and made true of the picture that is written."""
