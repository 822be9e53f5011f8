"""Download the photos of manifest.tsv into FOLDER/photos.zip, at most 384 pixels long."""

import argparse
import csv
import io
import zipfile
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from PIL import Image, ImageOps


def main():
    parser = argparse.ArgumentParser("python -m training.fetch", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--manifest", type=Path, default=Path(__file__).with_name("manifest.tsv"))
    parser.add_argument("--site", default="https://raw.githubusercontent.com")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    rows = csv.DictReader(arguments.manifest.read_text().splitlines(), delimiter="\t")
    with zipfile.ZipFile(arguments.folder / "photos.zip", "a") as archive:
        done = set(archive.namelist())
        for row in (each for each in rows if f"{each['photo']}.webp" not in done):
            address = f"{arguments.site}/{row['repository']}/HEAD/{quote(row['path'])}"
            try:
                with urlopen(address, timeout=60) as reply:
                    photo = ImageOps.exif_transpose(Image.open(reply)).convert("RGB")
            except OSError as error:  # The rest are enough to learn from.
                print(f"{row['photo']}: {error}")
                continue
            photo.thumbnail((384, 384), Image.Resampling.LANCZOS)
            photo.save(file := io.BytesIO(), "WEBP", quality=75)
            archive.writestr(f"{row['photo']}.webp", file.getvalue())


if __name__ == "__main__":
    main()
