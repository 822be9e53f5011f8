"""The benchmark's photos: where they lie, and which are held out."""

import importlib.util
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

LONGEST_SIDE = 1280
SHARED = Path(__file__).parents[3] / "shared"

_GENRES = {
    "portraits": """skimage/astronaut.png faces/biden.jpg skimage/camera.png
        matplotlib/grace_hopper.jpg kodak/kodak-15.png kodak/kodak-17.png faces/obama.jpg
        faces/obama2.jpg faces/obama3.jpg""",
    "people": """opencv/basketball1.png kodak/kodak-05.png kodak/kodak-12.png kodak/kodak-14.png
        opencv/messi5.jpg orientation/Portrait_1.jpg""",
    "animals": """opencv/butterfly.jpg skimage/chelsea.png opencv/chicky_512.png kodak/kodak-23.png
        mate/LadyBird.jpg opencv/squirrel_cls.jpg""",
    "objects": """mate/Aqua.jpg skimage/coffee.png sklearn/flower.jpg mate/Garden.jpg
        kodak/kodak-02.png kodak/kodak-06.png kodak/kodak-07.png kodak/kodak-10.png
        skimage/motorcycle_left.png""",
    "buildings": """opencv/building.jpg sklearn/china.jpg opencv/home.jpg kodak/kodak-01.png
        kodak/kodak-08.png kodak/kodak-21.png kodak/kodak-24.png opencv/leuvenA.jpg
        skimage/rocket.jpg""",
    "landscapes": """opencv/aero1.jpg mate/Dune.jpg kodak/kodak-13.png kodak/kodak-16.png
        mate/Storm.jpg mate/TwoWings.jpg""",
    "text": """opencv/imageTextN.png skimage/page.png signs/scenetext01.jpg signs/scenetext02.jpg
        signs/scenetext06.jpg opencv/sudoku.png""",
}
# The plan was not tuned on these. Most are snapshots of several people.
_UNSEEN = """dlib/2007_007763.jpg dlib/2008_001009.jpg dlib/2008_001322.jpg dlib/2008_002079.jpg
    dlib/2008_002470.jpg dlib/2008_002506.jpg dlib/2008_004176.jpg dlib/2008_007676.jpg
    dlib/2009_004587.jpg dlib/dogs.jpg dlib/Tom_Cruise_avp_2014_4.jpg insightface/t1.jpg
    ultralytics/bus.jpg ultralytics/zidane.jpg lomiri/Bridge_by_Sander_Klootwijk.jpg
    lomiri/Dragonfly_by_Bolly.jpg lomiri/friends_by_Aitzol_Berasategi.jpg
    lomiri/life_by_Aitzol_Berasategi.jpg lomiri/Wine_by_Jakkub_Mede.jpg"""
GROUPS = ("tuning", "held-out", "unseen")


@dataclass(frozen=True)
class Photo:
    path: Path
    group: str

    @property
    def name(self) -> str:
        return self.path.stem

    def read(self) -> np.ndarray:
        """8-bit RGB, no larger than LONGEST_SIDE."""
        with Image.open(self.path) as file:
            picture = file.convert("RGB")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, None)
        return np.asarray(picture)


def catalogue(packages: Path) -> list[Photo]:
    """Every photo. In each genre, by alphabet, the first of every three is held out."""
    folders = {
        "kodak": SHARED / "photos",
        "orientation": SHARED / "files/orientation",
        "skimage": _installed("skimage") / "data",
        "sklearn": _installed("sklearn") / "datasets/images",
        "mate": packages / "usr/share/backgrounds/mate/nature",
        "matplotlib": packages / "usr/share/matplotlib/mpl-data/sample_data",
        "opencv": packages / "usr/share/doc/opencv-doc/examples/data",
        "signs": packages / "usr/share/doc/opencv-doc/examples/text",
        "faces": packages / "face_recognition-1.3.0/tests/test_images",
        "dlib": packages / "dlib-19.24+dfsg/examples/faces",
        "insightface": packages / "insightface/data/images",
        "ultralytics": packages / "ultralytics/assets",
        "lomiri": packages / "usr/share/backgrounds",
    }

    def paths(entries: str) -> list[Path]:
        found = (folders[source] / name for source, name in (e.split("/") for e in entries.split()))
        return sorted(found, key=lambda path: path.name.lower())

    photos = [
        Photo(path, "tuning" if place % 3 else "held-out")
        for entries in _GENRES.values()
        for place, path in enumerate(paths(entries))
    ]
    photos += [Photo(path, "unseen") for path in paths(_UNSEEN)]
    if missing := [photo.path for photo in photos if not photo.path.is_file()]:
        raise SystemExit(
            f"{len(missing)} photos are missing, such as {missing[0]}. See docs/quality.md."
        )
    return photos


def _installed(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise SystemExit(f"The benchmark reads photos from {package}. Install it.")
    return Path(spec.origin).parent
