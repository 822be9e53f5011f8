"""Draw the manual's pictures with the product itself: `python docs/make_pictures.py`."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps, ImageSequence

import seamcarve
from seamcarve import files, views

DOCS = Path(__file__).parent
GAP, CAPTION = 12, 30


def sample(name):
    return np.asarray(Image.open(DOCS.parent / "sample_images" / name))


def sheet(name, *rows, width=1500):
    """Rows of captioned pictures, all at one scale."""
    rows = [{caption: Image.fromarray(array) for caption, array in row.items()} for row in rows]
    across = max(sum(image.width + GAP for image in row.values()) for row in rows) - GAP
    heights = [max(image.height for image in row.values()) + CAPTION + GAP for row in rows]
    page = Image.new("RGB", (across, sum(heights) - GAP), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(20)
    for number, row in enumerate(rows):
        x, y = 0, sum(heights[:number])
        for caption, image in row.items():
            pen.text((x + 2, y + 3), caption, "black", font)
            page.paste(image, (x, y + CAPTION))
            x += image.width + GAP
    page.thumbnail((width, page.height), Image.Resampling.LANCZOS)
    page.save(DOCS / "pictures" / f"{name}.jpg", quality=85, subsampling=0)


def story(image, **options):
    return {
        "before": image,
        "--visualize-seam": views.overlay(image, **options),
        "after": seamcarve.resize(image, **options),
    }


def methods(image, width, height):
    """Beside the other ways to change a shape."""
    size = {"width": width, "height": height}
    return {
        "before": image,
        "cropped": np.asarray(ImageOps.fit(Image.fromarray(image), (width, height))),
        "--method carve": seamcarve.resize(image, method="carve", **size),
        "the default": seamcarve.resize(image, **size),
    }


def animation(name, frames, delay_ms):
    picture = files.Picture(frames, delays_ms=[*[delay_ms] * (len(frames) - 1), 1500])
    encoded = files.encode([picture], files.format_for("gif"))
    (DOCS / "pictures" / f"{name}.gif").write_bytes(encoded.data)


def following(image):
    """A pan across a picture and back, its centre crop, and what we make of it."""
    lefts = np.interp(np.arange(32), [3, 14, 19, 30], [0, 150, 150, 0]).astype(int)
    shown = [Image.fromarray(image[40:240, x : x + 356]) for x in lefts]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pan.png")
        pan = files.Picture(list(map(np.asarray, shown)), delays_ms=[120] * len(shown))
        path.write_bytes(files.encode([pan], files.format_for("png")).data)
        seamcarve.resize_file(path, aspect="3:4", method="crop", in_place=True)
        with Image.open(path) as file:
            results = [each.convert("RGB") for each in ImageSequence.Iterator(file)]
    pages = []
    for view, result in zip(shown, results, strict=True):
        pages.append(page := Image.new("RGB", (680, 200 + CAPTION), "white"))
        row = {"before": view, "centre crop": ImageOps.fit(view, result.size), "followed": result}
        for x, (caption, each) in zip((0, 368, 530), row.items(), strict=True):
            ImageDraw.Draw(page).text((x + 2, 3), caption, "black", ImageFont.load_default(20))
            page.paste(each, (x, CAPTION))
    path = DOCS / "pictures" / "following.webp"
    pages[0].save(path, save_all=True, append_images=pages[1:], duration=120, quality=35)


def main():
    rocket, coffee = map(sample, ["rocket.jpg", "coffee.jpg"])
    camera, cat = np.dstack([sample("camera.png")] * 3), sample("chelsea.jpg")
    sheet("seams", story(rocket, width=480, method="carve"))
    sheet("methods", methods(rocket, 400, 427), methods(camera, 300, 512))
    tall = {"aspect": "9:16", "height": 400}
    sheet(
        "pad",
        {"before": cat, "the default": seamcarve.resize(cat, **tall)}
        | {f"--pad {pad}": seamcarve.resize(cat, pad=pad, **tall) for pad in ("blur", "linen")},
    )
    sheet("enlarge", story(rocket, width=800, method="carve"))
    sheet("both", story(rocket, width=480, height=480, method="carve"))
    sheet("auto", story(rocket, aspect="1:1"))

    narrow = {"width": 400, "method": "carve"}
    box = (168, 12, 246, 300)
    boxed = Image.fromarray(coffee)
    ImageDraw.Draw(boxed).rectangle((*box[:2], box[0] + box[2], box[1] + box[3]), None, "lime", 3)
    light = np.tile(np.linspace(1, 0, 640), (427, 1))
    sheet(
        "protect",
        {
            "the box": np.asarray(boxed),
            "without": seamcarve.resize(coffee, **narrow),
            "with --protect-box": seamcarve.resize(coffee, protect_box=box, **narrow),
        },
    )
    some = {"width": 520, "method": "carve"}
    sheet(
        "steer",
        {
            "plain": views.overlay(rocket, **some),
            "--weight, dark on the left": views.overlay(rocket, weight=0.5 - light / 12, **some),
            "--rigidity inf": views.overlay(rocket, rigidity=np.inf, **some),
        },
    )
    tower = (166, 115, 52, 312)
    sheet(
        "remove",
        {
            "before": rocket,
            "the default, a fill": seamcarve.remove_object(rocket, box=tower),
            "--shrink": seamcarve.remove_object(rocket, box=tower, shrink=True),
        },
    )
    index = seamcarve.SeamIndex(rocket, min_width=400)
    sheet("sizes", {str(width): index.resize(width) for width in (400, 520, 760)})

    frames = [Image.fromarray(rocket) for _ in range(5)]
    for number, frame in enumerate(frames):
        ImageDraw.Draw(frame).circle((470 + 16 * number, 170 - 32 * number), 26, "ivory")
    after = seamcarve.resize_frames(list(map(np.asarray, frames)), width=440, method="carve")
    sheet("frames", {f"frame {number + 1}": after[number] for number in (0, 2, 4)})

    sheet(
        "views",
        {"picture": rocket, "energy": views.energy(rocket), "cost": views.cost(rocket)},
        {
            "seams": views.seams(rocket, width=440, method="carve"),
            "probability": views.probability(rocket),
            "subject": views.subject(rocket),
        },
    )
    following(camera)
    animation("trellis", views.trellis(coffee[::80, ::120], energy="gradient"), 350)


if __name__ == "__main__":
    main()
