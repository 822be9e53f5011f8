"""Contact sheets: a row for each job, with the photo beside each method's result."""

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.quality import scores
from benchmarks.quality.tables import grouped, judged, verdict

WIDTH, HEIGHT = 1400, 940  # of a sheet
TILE_HEIGHT, CAPTION, GAP = 200, 26, 6
GROUND = "#777"  # A product's white ground shows against it.


def contact(records, stem):
    """Sheets of every job in `records`, in their order."""
    rows = (
        [(row[0]["original"], f"{photo} {job}")]
        + [(each["picture"], f"{each['method']}: {verdict(each)}\n{each['plan']}") for each in row]
        for (photo, job), row in grouped(records, "photo", "job").items()
    )
    save(rows, stem)


def worst(records, method, count):
    """The records of the jobs that `method` fails by most, and only one job for each photo."""
    failed = [each for each in judged(records) if each["method"] == method and each["faults"]]
    jobs = grouped(records, "photo", "job")
    by_photo = list(grouped(sorted(failed, key=_harm, reverse=True), "photo").values())[:count]
    return [each for first, *_ in by_photo for each in jobs[first["photo"], first["job"]]]


def _harm(record):
    """A sum of losses, in which each measure's limit counts about alike."""
    lost = sum(1 - record[measure] for measure in ("subject", "head", "lettering"))
    bent = record["bend"] * scores.MOST_DISTORTION / scores.MOST_BEND
    return lost + record["distortion"] + record["stretched"] + bent


def save(rows, stem, tile_height=TILE_HEIGHT):
    """Write rows of (file, caption) to STEM-1.jpg and on. A row too long for a sheet is wrapped."""
    for stale in stem.parent.glob(f"{stem.name}-*.jpg"):
        stale.unlink()
    strips = (_strip([_tile(*each, tile_height) for each in row]) for row in rows)
    for number, page in enumerate(_pages(strips), 1):
        Image.fromarray(np.vstack(page)).save(f"{stem}-{number}.jpg", quality=90)


def _pages(strips):
    page = []
    for strip in strips:
        if page and sum(map(len, page)) + len(strip) > HEIGHT:
            yield page
            page = []
        page.append(strip)
    if page:
        yield page


def _tile(path, caption, height):
    picture = Image.open(path)
    scale = min(height / picture.height, 1.7 * height / picture.width)
    size = [round(side * scale) for side in picture.size]
    picture.draft("RGB", size)
    tile = Image.new("RGB", (max(size[0], 150), size[1] + CAPTION), GROUND)
    tile.paste(picture.resize(size, Image.Resampling.LANCZOS), (0, CAPTION))
    ImageDraw.Draw(tile).text((0, 0), caption, "white", spacing=1, font_size=11)
    return tile


def _strip(tiles):
    places, x, y, bottom = [], 0, 0, 0
    for tile in tiles:
        if x + tile.width > WIDTH:
            x, y = tiles[0].width + GAP, bottom
        places.append((x, y))
        x, bottom = x + tile.width + GAP, max(bottom, y + tile.height)
    strip = Image.new("RGB", (WIDTH, bottom + GAP), GROUND)
    for tile, place in zip(tiles, places, strict=True):
        strip.paste(tile, place)
    return np.asarray(strip)
