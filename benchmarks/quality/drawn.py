"""Products on white, logos, banners and screenshots. They are drawn, so their labels are exact."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from benchmarks.quality.photos import Labels

INK, PAPER, RULE = "#1c2430", "#ffffff", "#c8ced8"
PROSE = """Orders placed before noon leave the same day. Parcels to islands take two days longer,
and we write to you as soon as yours is on its way. Anything unused can be sent
back within thirty days, and the money returns to the card that paid for it."""


def genres(photos):
    """Each genre's pictures with their labels. `photos` has the same for each photo, by name.

    The first of every three is set aside, so those are made from photos that are set aside.
    """

    def of(name, draw, *rest):
        return photos[name] and draw(*photos[name], *rest)

    return {
        "product": [
            of("flower", product, (800, 800), 0.62),
            of("motorcycle_left", product, (900, 600), 0.8),
            of("coffee", product, (800, 800), 0.8),
            of("65334383", product, (900, 675), 0.75),
            of("elephant", product, (675, 900), 0.7),
            of("butterfly", product, (900, 600), 0.5),
        ],
        "logo": [
            logo((720, 720), 0.76, "NORTH", "#14532d", "#f5f0e1"),
            logo((800, 800), 0.84, "CAFE", "#b3261e", PAPER),
            logo((900, 600), 0.66, "ORBIT", "#f2b705", "#101a33"),
        ],
        "advert": [
            of("27733227", advert, (0.05, 0.12), "Hard day?", "Talk to someone", PAPER),
            of("Aqua", advert, (0.05, 0.42), "Pure water", "From the source", INK),
            of("65441453", advert, (0.3, 0.1), "Autumn walks", "Twelve new routes", INK),
            of("kodak-21", advert, (0.58, 0.06), "Go north", "Coast tours", PAPER),
            of("kodak-12", advert, (0.6, 0.5), "Get away", "Seven nights", INK),
            of("Garden", advert, (0.04, 0.15), "Seeds", "Sow in May", INK),
        ],
        "screen": [
            screen((900, 600), 4, 6, PAPER, INK),
            screen((900, 506), 5, 4, "#161b24", "#e4e8ef"),
            screen((720, 800), 3, 11, "#f4f5f7", INK),
        ],
    }


def wholes(photos, stamps):
    """Things that should each come out as one object: Tux Paint's vehicles, and two lighthouses."""
    plane = Image.open(stamps / "flight/planes/747.png").convert("RGBA")
    sea = photos["kodak-16"]
    names = "caboose", "carriage", "boxcar", "toy_train"
    cars = [Image.open(stamps / f"locomotive/cartoon/{name}.png").convert("RGBA") for name in names]
    train = Image.new("RGBA", (160 * len(cars), 140))
    for number, car in enumerate(cars):
        car = ImageOps.contain(car.crop(car.getbbox()), (164, 140))
        train.alpha_composite(car, (160 * number, 140 - car.height))
    return {
        "plane-1": _pasted(plane, photos["Storm"][0], (170, 60)),
        "plane-2": sea and _pasted(plane.reduce(2), sea[0], (420, 30)),
        "train": _pasted(train, photos["Dune"][0], (120, 300)),
        "lighthouse-1": photos["kodak-21"],
        "lighthouse-2": photos["65163341"],
    }


def _pasted(art, photo, corner):
    layer = Image.new("RGBA", photo.size)
    layer.paste(art, corner)
    picture = Image.alpha_composite(photo.convert("RGBA"), layer).convert("RGB")
    return picture, Labels((np.asarray(layer)[..., 3] > 127).astype(np.uint8))


class Page:
    """A picture that records the labels of what is drawn on it."""

    def __init__(self, picture, labels=None):
        labels = labels or Labels(np.zeros(picture.size[::-1], np.uint8))
        self.picture, self.labels = picture.copy(), labels
        self.draw = ImageDraw.Draw(self.picture)
        self.subjects = labels.subjects.copy()
        self.lettering, self.lines = list(labels.lettering), list(labels.lines)

    def write(self, place, text, size, colour, anchor="la"):
        """Draw one line of lettering, and return its box."""
        style = {"font": ImageFont.load_default(size), "anchor": anchor}
        style["stroke_width"] = size // 40
        self.draw.text(place, text, colour, **style)
        self.lettering.append([round(edge) for edge in self.draw.textbbox(place, text, **style)])
        return self.lettering[-1]

    def rule(self, *ends):
        self.draw.line(ends, RULE)
        self.lines.append(ends)

    def subject(self, left, top, right, bottom):
        self.subjects[top:bottom, left:right] = self.subjects.max() + 1

    def finished(self):
        drawn = {"subjects": self.subjects, "lettering": self.lettering, "lines": self.lines}
        return self.picture, self.labels._replace(**drawn)


def product(photo, labels, size, share):
    """The photo's subject on white, as large as fits in `share` of each side."""
    cutout = photo.copy()
    mask = Image.fromarray(labels.subjects > 0).convert("L")
    cutout.putalpha(mask.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.GaussianBlur(1)))
    room = tuple(round(share * side) for side in size)
    return _centred(ImageOps.contain(cutout.crop(cutout.getbbox()), room), size, PAPER).finished()


def logo(size, share, word, colour, ground):
    """A ringed disc with a word in it."""
    badge = Image.new("RGBA", (2000, 2000))
    draw = ImageDraw.Draw(badge)
    draw.circle((1000, 1000), 999, colour)
    draw.circle((1000, 1000), 880, outline=ground, width=36)
    for y in (520, 1480):
        draw.regular_polygon((1000, y, 130), len(word), fill=ground)
    side = round(share * min(size))
    page = _centred(badge.resize((side, side), Image.Resampling.LANCZOS), size, ground)
    page.write((size[0] / 2, size[1] / 2), word, side // 5, ground, "mm")
    return page.finished()


def advert(photo, labels, corner, headline, byline, colour):
    """The photo with two lines of lettering and a button, from `corner`, in shares of its size."""
    page, unit = Page(photo, labels), photo.width // 30
    x, y = np.multiply(corner, photo.size).astype(int).tolist()
    page.subject(*page.write((x, y), headline, 2 * unit, colour))
    page.subject(*page.write((x, y + 5 * unit // 2), byline, unit, colour))
    button = (x, y + 9 * unit // 2, x + 6 * unit, y + 13 * unit // 2)
    page.draw.rounded_rectangle(button, unit // 3, "#c2261d")
    page.write((x + 3 * unit, y + 11 * unit // 2), "Learn more", 4 * unit // 5, PAPER, "mm")
    page.subject(*button)
    return page.finished()


def screen(size, columns, rows, ground, colour):
    """A web page: a bar, a heading, a paragraph and a table."""
    page, margin = Page(Image.new("RGB", size, ground)), size[0] // 12
    page.draw.rectangle((0, 0, size[0], 48), "#2457c5")
    page.subject(*page.write((margin, 24), "Shop     Orders     Returns", 17, PAPER, "lm"))
    page.subject(*page.write((margin, 76), "Delivery and prices", 32, colour))
    for number, line in enumerate(PROSE.splitlines()):
        page.subject(*page.write((margin, 132 + 24 * number), line, 15, colour))
    xs = np.linspace(margin, size[0] - margin, columns + 1).astype(int).tolist()
    ys = np.linspace(230, size[1] - 50, rows + 1).astype(int).tolist()
    for x in xs:
        page.rule(x, ys[0], x, ys[-1])
    for y in ys:
        page.rule(xs[0], y, xs[-1], y)
    for row, column in np.ndindex(rows, columns):
        text = f"{3.7 * row * (column + 2):.2f} per kg" if row else f"Zone {column + 1}"
        page.subject(*page.write((xs[column] + 12, ys[row] + 12), text, 15, colour))
    return page.finished()


def _centred(art, size, ground):
    corner = (size[0] - art.width) // 2, (size[1] - art.height) // 2
    return Page(*_pasted(art, Image.new("RGB", size, ground), corner))
