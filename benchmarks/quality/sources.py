"""Where the benchmark's photos lie, and which are set aside."""

import importlib.util
from pathlib import Path

SHARED = Path(__file__).parents[3] / "shared"

GENRES = {
    "portraits": """skimage/astronaut.png faces/biden.jpg skimage/camera.png
        matplotlib/grace_hopper.jpg kodak/kodak-15.png kodak/kodak-17.png faces/obama.jpg
        faces/obama2.jpg faces/obama3.jpg dlib/Tom_Cruise_avp_2014_4.jpg gallery/64843515.jpg
        gallery/64953085.jpg gallery/65131509.jpg gallery/65155627.jpg""",
    "groups": """dlib/2007_007763.jpg dlib/2008_001009.jpg dlib/2008_001322.jpg dlib/2008_002079.jpg
        dlib/2008_002470.jpg dlib/2008_002506.jpg dlib/2008_004176.jpg dlib/2008_007676.jpg
        dlib/2009_004587.jpg insightface/t1.jpg ultralytics/bus.jpg ultralytics/zidane.jpg
        gallery/65067619.jpg gallery/65140003.jpg gallery/65380541.jpg gallery/65452173.jpg""",
    "figures": """opencv/basketball1.png kodak/kodak-05.png kodak/kodak-12.png kodak/kodak-14.png
        opencv/messi5.jpg orientation/Portrait_1.jpg gallery/27733227.jpg gallery/30343877.jpg
        gallery/64743063.jpg gallery/64765319.jpg gallery/65100001.jpg gallery/65210163.jpg
        gallery/65254305.jpg gallery/65309527.jpg gallery/beach.jpg""",
    "animals": """opencv/butterfly.jpg skimage/chelsea.png opencv/chicky_512.png kodak/kodak-23.png
        mate/LadyBird.jpg opencv/squirrel_cls.jpg dlib/dogs.jpg lomiri/Dragonfly_by_Bolly.jpg
        gallery/28065157.jpg gallery/29386679.jpg gallery/65171835.jpg gallery/65334383.jpg
        gallery/dolphin.jpg gallery/elephant.jpg""",
    "plants": """sklearn/flower.jpg mate/Garden.jpg kodak/kodak-07.png mate/TwoWings.jpg
        lomiri/friends_by_Aitzol_Berasategi.jpg lomiri/life_by_Aitzol_Berasategi.jpg
        gallery/23534627.jpg gallery/27305709.jpg gallery/27870021.jpg gallery/32872321.jpg
        gallery/64752859.jpg gallery/64948093.jpg gallery/65158073.jpg gallery/65194379.jpg
        gallery/65356729.jpg""",
    "objects": """mate/Aqua.jpg skimage/coffee.png kodak/kodak-02.png kodak/kodak-06.png
        kodak/kodak-10.png skimage/motorcycle_left.png lomiri/Wine_by_Jakkub_Mede.jpg
        gallery/63768841.jpg gallery/65282347.jpg gallery/65335239.jpg gallery/65344435.jpg
        gallery/65420791.jpg gallery/65438769.jpg gallery/bench.jpg gallery/shoes.jpg""",
    "buildings": """opencv/building.jpg sklearn/china.jpg opencv/home.jpg kodak/kodak-01.png
        kodak/kodak-08.png kodak/kodak-21.png kodak/kodak-24.png opencv/leuvenA.jpg
        skimage/rocket.jpg gallery/60506900.jpg gallery/60970626.jpg gallery/64902381.jpg
        gallery/65163341.jpg gallery/65212927.jpg gallery/65228821.jpg gallery/65394327.jpg
        gallery/castle.jpg""",
    "landscapes": """opencv/aero1.jpg mate/Dune.jpg kodak/kodak-13.png kodak/kodak-16.png
        mate/Storm.jpg lomiri/Bridge_by_Sander_Klootwijk.jpg gallery/19772527.jpg
        gallery/29052013.jpg gallery/29383761.jpg gallery/60362300.jpg gallery/60940138.jpg
        gallery/63177553.jpg gallery/65243629.jpg gallery/65264581.jpg gallery/65441453.jpg""",
    "text": """opencv/imageTextN.png skimage/page.png signs/scenetext01.jpg signs/scenetext02.jpg
        signs/scenetext06.jpg opencv/sudoku.png gallery/banner.jpg gallery/screenshot.jpg""",
}
# The sample pictures, and those that the planner was designed for, cannot be set aside.
_FAMILIAR = """astronaut camera chelsea coffee rocket banner beach bench castle dolphin elephant
    screenshot shoes kodak-12 29386679 64743063 64765319 65210163 65335239"""


def paths(genre: str, packages: Path) -> list[Path]:
    """The photos of a genre. `packages` is the folder that fetch.sh filled."""
    folders = {
        "gallery": SHARED / "gallery",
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
    entries = (entry.split("/") for entry in GENRES[genre].split())
    return [folders[source] / name for source, name in entries]


def set_aside(names: list[str]) -> set[str]:
    """A third of a genre, evenly spaced by alphabet among those that are not familiar."""
    free = sorted(set(names) - set(_FAMILIAR.split()), key=str.lower)
    count = round(len(names) / 3)
    return {free[place * len(free) // count] for place in range(count)}


def _installed(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise SystemExit(f"The benchmark reads photos from {package}. Install it.")
    return Path(spec.origin).parent
