"""Contact sheets: a row for each photo, with every method's result and its scores."""

from PIL import Image, ImageDraw

from benchmarks.quality.scores import main_subjects

SHOWN = ["centre crop", "ImageMagick", "carve", "auto"]
HEIGHT, CAPTION, GAP = 170, 26, 5


def labelled(photo, name, labels):
    """The tile of the photo itself, with what the scores go by drawn on it."""
    picture = Image.fromarray(photo)
    draw, width = ImageDraw.Draw(picture), max(1, picture.height // HEIGHT)
    for line in labels["lines"]:
        draw.line(line, "magenta", width)
    for colour, boxes in (("yellow", main_subjects(labels)), ("cyan", labels["faces"])):
        for box in boxes:
            draw.rectangle(box, outline=colour, width=width)
    return _tile(picture, name)


def scored(result, title, scores):
    """The tile of a result: subject kept, subject distortion and line bending, then the steps."""
    measures = ("subject kept", "subject distortion", "line bending")
    figures = " ".join(f"{100 * scores[m]:.0f}" if m in scores else "-" for m in measures)
    steps = " ".join(
        f"{type(step).__name__[:2]}{sum(step.after) - sum(step.before):+}" for step in result.steps
    )
    return _tile(Image.fromarray(result.picture), f"{title.split()[-1][-6:]} {figures}\n{steps}")


def save(rows, path):
    width = max(sum(tile.width + GAP for tile in row) for row in rows)
    sheet = Image.new("RGB", (width, len(rows) * (HEIGHT + CAPTION)), "white")
    for number, row in enumerate(rows):
        left = 0
        for tile in row:
            sheet.paste(tile, (left, number * (HEIGHT + CAPTION)))
            left += tile.width + GAP
    sheet.save(path, quality=90)


def _tile(picture, caption):
    width = round(picture.width * HEIGHT / picture.height)
    tile = Image.new("RGB", (max(width, 85), HEIGHT + CAPTION), "white")
    tile.paste(picture.resize((width, HEIGHT), Image.LANCZOS), (0, CAPTION))
    ImageDraw.Draw(tile).text((0, 1), caption, "black", spacing=1)
    return tile
