"""The sizes that each picture is taken to."""

ASPECTS = {"1:1": 1, "4:5": 4 / 5, "9:16": 9 / 16, "16:9": 16 / 9, "3:1": 3}
WIDTHS = {"130%": 1.3, "150%": 1.5, "75%": 0.75}
JOBS = [*ASPECTS, *WIDTHS]
WIDENING = ["130%", "150%"]
# This one measures the scene that is kept, and is not passed or failed.
QUARTER = "75%"


def sizes(photo):
    """Each job's width and height. A job that changes the shape by under 2% is left out."""
    height, width = photo.shape[:2]
    every = {
        name: (min(width, round(height * ratio)), min(height, round(width / ratio)))
        for name, ratio in ASPECTS.items()
    } | {name: (round(width * share), height) for name, share in WIDTHS.items()}
    return {job: (w, h) for job, (w, h) in every.items() if abs(w * h / width / height - 1) > 0.02}
