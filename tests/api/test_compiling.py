import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image

import seamcarve
from seamcarve.api.compiling import compile_all
from seamcarve.base.errors import WriteError
from seamcarve.native import cache, target

COMMANDS = """
photo.jpg --width 300
photo.jpg --aspect 1:1,4:5,9:16,3:1
photo.jpg --height 150% --energy gradient --rigidity 2
photo.jpg --aspect 1:4 --pad blur --format webp
photo.jpg --aspect 4:1 --pad white --subject mask.png
photo.jpg --width 70% --height 120% --protect mask.png --weight mask.png
photo.jpg --width 70% --method carve --rigidity inf --visualize-seam
large.jpg --width 200 --height 200
portrait.jpg --aspect 2:3 --format gif
alpha.png --width 130% --height 80% --method carve
alpha.png --aspect 1:2 --no-crop
palette.png --width 50% --height 40%
grey.jpg --aspect 2:1
ink.jpg --height 70%
deep.tif --width 140% --height 110% --format png
float.tif --height 60% --protect-box 10,10,30,30
moving.gif --width 80% --height 110%
remove photo.jpg --mask mask.png
remove photo.jpg --mask mask.png --method carve --shrink
remove photo.jpg --mask mask.png --direction horizontal
remove portrait.jpg --box 300,300,120,150 --method fill
remove alpha.png --box 20,20,12,30 --method carve --energy gradient
remove deep.tif --box 20,20,12,30 --method fill
remove moving.gif --box 20,20,12,30
view energy alpha.png --energy gradient --direction horizontal
view cost photo.jpg --protect mask.png
view seams deep.tif --height 80%
view probability grey.jpg --weight grey.jpg
view subject portrait.jpg
view steps palette.png
view trellis tiny.png
"""


def variants_called(commands, prelude="", **environment):
    """Run commands in a new process. Return the kernels that it called, and if it compiled any."""
    script = f"""
import json, sys, seamcarve.cli, seamcarve.native
{prelude}
for words in {[shlex.split(line) for line in commands]}:
    assert not seamcarve.cli.run(words), words
print(json.dumps([list(map(list, seamcarve.native.loaded())), "numba" in sys.modules]))
"""
    command = [sys.executable, "-c", script]
    ran = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert not ran.returncode, ran.stderr
    variants, compiled = json.loads(ran.stdout.splitlines()[-1])
    return {(module, name, str(types)) for module, name, types in variants}, compiled


@pytest.fixture(scope="module")
def rehearsed():
    return variants_called(["compile"])[0]


@pytest.fixture
def pictures(here, samples):
    photo = Image.open(samples / "coffee.jpg")
    small, mask = photo.resize((150, 100)), Image.new("L", photo.size)
    mask.paste(255, (400, 200, 440, 260))
    made = {
        "photo.jpg": photo,
        "large.jpg": photo.resize((3000, 2000)),
        "portrait.jpg": Image.open(samples / "astronaut.jpg"),
        "mask.png": mask,
        "alpha.png": Image.merge("RGBA", [*small.split(), small.convert("L")]),
        "palette.png": small.quantize(32),
        "grey.jpg": small.convert("L"),
        "ink.jpg": small.convert("CMYK"),
        "tiny.png": small.resize((5, 4)),
    }
    for name, image in made.items():
        image.save(name)
    small.save("moving.gif", save_all=True, append_images=[small.rotate(5)])
    tifffile.imwrite("deep.tif", np.asarray(small) * np.uint16(257))
    tifffile.imwrite("float.tif", np.asarray(small.convert("F")) / 255)


def test_every_kernel_that_a_command_could_call_is_rehearsed(rehearsed):
    sources = (path.read_text() for path in Path(seamcarve.__file__).parent.rglob("*.py"))
    declared = {each for text in sources for each in re.findall(r'Kernel\("(.+)", "(.+)"\)', text)}
    needed = {(f"seamcarve.kernels.{m}", name) for m, name in declared if not m.startswith("hmm.")}
    assert needed == {(module, name) for module, name, _ in rehearsed}


def test_real_commands_call_nothing_that_was_not_rehearsed(rehearsed, pictures):
    commands = [f"{line} -o out{n}/" for n, line in enumerate(COMMANDS.strip().splitlines())]
    called, compiled = variants_called(commands)
    assert called - rehearsed == set()
    assert not compiled


@pytest.mark.usefixtures("rehearsed", "pictures")
def test_another_user_on_a_lesser_processor_starts_from_a_read_only_copy():
    drafts = shutil.ignore_patterns(".*")
    folder = shutil.copytree(cache.folder(), Path("copy").absolute(), ignore=drafts)
    stored = set(folder.iterdir())
    folder.chmod(0o555)
    # Python itself may lie where only root can read it, so the user changes in name alone.
    prelude = "import os; os.geteuid = lambda: 1000" if os.geteuid() == 0 else ""
    for level in (each for each in target.family() if each.name <= target.current().name):
        command = f"photo.jpg --aspect 1:1 -o {level.name}.png"
        environment = {"NUMBA_CPU_NAME": level.name, "NUMBA_CPU_FEATURES": level.features}
        assert not variants_called([command], prelude, SEAMCARVE_CACHE=str(folder), **environment)[
            1
        ]
    assert set(folder.iterdir()) == stored
    assert len({path.read_bytes() for path in Path().glob("x86-64*.png")}) <= 1


def test_a_folder_that_cannot_be_written_is_refused_at_once(here, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("SEAMCARVE_CACHE", "file/kernels")
    with pytest.raises(WriteError, match="file/kernels: cannot be written"):
        compile_all()
