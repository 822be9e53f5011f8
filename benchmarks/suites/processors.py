"""The main job with kernels compiled for older x86-64 processors."""

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, label, picture
from benchmarks.measure import faster, magick, race, seamcarve, wanted

CPUS = {"this one": None, "AVX2": "haswell", "SSE2": "x86-64"}


def run():
    for size in wanted(MEDIUM, LARGE):
        source, width = picture("RainDrops", size), 1080 if size == MEDIUM else 3000
        contenders = [
            seamcarve(
                f"{source} --width {width} --method carve -o {cpu}.jpg",
                **({"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": ""} if cpu else {}),
            )
            for cpu in CPUS.values()
        ]
        peer, *usages = race(magick(source, width, size[1]), *contenders)
        for (name, cpu), usage in zip(CPUS.items(), usages, strict=True):
            same = (FOLDER / f"{cpu}.jpg").read_bytes() == (FOLDER / "None.jpg").read_bytes()
            yield {
                "Kernels for": f"{name}, {label(size)}",
                "Command": usage.time,
                "Faster than ImageMagick by": faster(usage, peer, 8),
                "Same bytes": "yes" if same else "**NO**",
            }
