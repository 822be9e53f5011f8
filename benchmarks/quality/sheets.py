"""Pictures side by side, with captions, and tables as Markdown."""

from PIL import Image, ImageDraw

WIDTH, CAPTION, GAP = 1300, 22, 8
GROUND = "#777"  # A product's white ground shows against it.


def sheet(tiles):
    """`tiles` are pictures at the size to show them, each with its caption. They wrap."""
    places, x, y, bottom = [], 0, 0, 0
    for picture, _ in tiles:
        if x + picture.width > WIDTH:
            x, y = 0, bottom
        places.append((x, y))
        x, bottom = x + picture.width + GAP, max(bottom, y + CAPTION + picture.height)
    page = Image.new("RGB", (WIDTH, bottom), GROUND)
    for (picture, caption), (x, y) in zip(tiles, places, strict=True):
        page.paste(picture, (x, y + CAPTION))
        ImageDraw.Draw(page).text((x + 2, y), caption, "yellow", font_size=CAPTION - 3)
    return page


def fitted(pixels, width, height):
    picture = Image.fromarray(pixels)
    scale = min(width / picture.width, height / picture.height)
    return picture.resize([round(side * scale) for side in picture.size], Image.Resampling.LANCZOS)


def markdown(columns, rows):
    rule = ["---"] + ["---:"] * (len(columns) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [columns, rule, *rows])
