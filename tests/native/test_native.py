import os
import platform
import shutil
import stat
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy._core._multiarray_umath import __cpu_features__

import seamcarve
from seamcarve.kernels.jit import jit
from seamcarve.native import Constant, Kernel, cache, target
from seamcarve.native.compiler import compile_kernel
from tests import reference
from tests.pictures import noise

MODULE = "seamcarve.kernels.image.transpose"
own_loader = pytest.mark.skipif(not target.SELF_LINKED, reason="needs Linux on x86-64")


def python(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("SEAMCARVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_code_is_built_once_for_anyone_to_read_and_its_owner_to_write(store, request):
    request.addfinalizer(partial(os.umask, os.umask(0)))
    assert cache.fetch(MODULE, "key", lambda: b"first") == b"first"
    assert cache.fetch(MODULE, "key", lambda: b"second") == b"first"
    assert cache.fetch(MODULE, "other", lambda: b"third") == b"third"
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (store, *store.iterdir())}
    assert modes == {0o755, 0o644}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"?"),
        lambda path: path.chmod(0o666),
    ],
)
def test_damaged_or_shared_code_is_built_again(store, spoil):
    cache.fetch(MODULE, "key", lambda: b"first")
    spoil(*store.iterdir())
    assert cache.fetch(MODULE, "key", lambda: b"second") == b"second"
    assert cache.fetch(MODULE, "key", lambda: b"third") == b"second"


def test_a_cache_that_cannot_be_written_costs_only_the_build(store):
    store.write_text("a file is in the way")
    assert [cache.fetch(MODULE, "key", lambda code=code: code) for code in (b"a", b"b")] == [
        b"a",
        b"b",
    ]


@pytest.mark.parametrize(
    ("lacking", "level"),
    [
        ("nothing", "x86-64-v4"),
        ("X86_V4", "x86-64-v3"),
        ("X86_V3", "x86-64-v2"),
        ("X86_V2", "x86-64"),
    ],
)
def test_a_processor_is_known_by_its_level(monkeypatch, lacking, level):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    for feature in ("SSE2", "X86_V2", "X86_V3", "X86_V4"):
        assert feature in __cpu_features__
        monkeypatch.setitem(__cpu_features__, feature, feature != lacking)
    assert target.current() == (level, "")
    assert len(target.family()) == 4


def test_a_numpy_that_knows_no_levels_leaves_the_processor_to_llvm(monkeypatch):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    monkeypatch.delitem(__cpu_features__, "X86_V2")
    assert "+sse2" in target.current().features


@own_loader
@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="needs QEMU")
@pytest.mark.parametrize(
    ("lacking", "level"), [("hle", "v3"), ("bmi1,-bmi2", "v2"), ("movbe", "v2")]
)
def test_a_processor_that_lacks_a_part_of_a_level_gets_the_one_below(lacking, level):
    script = "from seamcarve.native import target; print(target.current().name)"
    command = ["qemu-x86_64", "-cpu", f"Haswell,-{lacking}", sys.executable, "-c", script]
    assert subprocess.run(command, capture_output=True, text=True).stdout == f"x86-64-{level}\n"


def test_editing_a_kernel_or_what_it_imports_makes_its_stored_code_stale(here, store):
    shutil.copytree(Path(seamcarve.__file__).parent, "seamcarve")
    kernels = Path("seamcarve/kernels")
    source = """
from seamcarve.kernels.image.near import NEAR
from seamcarve.kernels.far import FAR
from seamcarve.kernels.jit import jit
answer = jit(lambda: 1 + NEAR + FAR)
"""
    files = {"image/probe.py": source, "image/near.py": "NEAR = 10", "far.py": "FAR = 100"}
    for name, text in files.items():
        (kernels / name).write_text(text)
    script = """
import sys, seamcarve.native
print(seamcarve.native.Kernel("image.probe", "answer")(), "numba" in sys.modules)
"""

    def answer():
        return python(script, PYTHONPATH=".", PYTHONDONTWRITEBYTECODE="1").stdout.strip()

    assert [answer(), answer()] == ["111 True", "111 False"]
    for (name, text), expected in zip(files.items(), (112, 122, 222), strict=True):
        (kernels / name).write_text(text.replace("1", "2"))
        assert answer() == f"{expected} True"


def test_a_kernel_that_may_raise_is_refused():
    @jit
    def raises(number):
        if number:
            raise ValueError

    with pytest.raises(TypeError, match="may raise or allocate"):
        compile_kernel(raises, ("int",), target.current())


def test_an_array_that_is_not_contiguous_is_refused():
    pixels = np.zeros((4, 4, 1), np.uint8)
    with pytest.raises(TypeError, match="contiguous"):
        Kernel("image.transpose", "transpose")(pixels[::2], Constant(1), pixels)


def carves_rightly(prelude="", **environment):
    """Carve in a new process, and return the modules that it loaded."""
    image = noise(40, 70)
    np.save("in.npy", image)
    script = f"""
import sys, numpy, seamcarve
{prelude}
numpy.save("out.npy", seamcarve.resize(numpy.load("in.npy"), width=30, method="carve"))
print(*sys.modules)
"""
    ran = python(script, **environment)
    assert not ran.returncode, ran.stderr
    assert np.array_equal(np.load("out.npy"), reference.narrowed(image, 30))
    return ran.stdout.split()


@pytest.mark.parametrize(
    "cpu", ["x86-64-v3", "x86-64"] if platform.machine() == "x86_64" else ["generic"]
)
def test_older_processors_give_the_same_pixels(here, cpu):
    carves_rightly(NUMBA_CPU_NAME=cpu, NUMBA_CPU_FEATURES="")


def test_llvmlites_loader_can_be_asked_for(here):
    carves_rightly(SEAMCARVE_LOADER="llvmlite")
    modules = carves_rightly(SEAMCARVE_LOADER="llvmlite")
    assert "llvmlite" in modules
    assert "numba" not in modules


@own_loader
def test_an_unknown_relocation_is_left_to_llvmlite(here):
    carves_rightly()
    assert "llvmlite" not in carves_rightly()
    forget = "from seamcarve.native import link; link._RELATIVE = link._CALL = None"
    assert "llvmlite" in carves_rightly(forget)


@own_loader
def test_no_kernel_is_writable_while_it_can_run(here):
    carves_rightly()
    maps = "import atexit; atexit.register(lambda: print(open('/proc/self/maps').read()))"
    words = carves_rightly(maps)
    assert "r-xp" in words
    assert "rwxp" not in words


@own_loader
def test_kernels_run_where_memory_may_not_become_executable(here):
    carves_rightly()
    # PR_SET_MDWE is what systemd asks for. Before Linux 6.3, a refusing mprotect stands in for it.
    carves_rightly("""
import ctypes
if ctypes.pythonapi.prctl(65, 1, 0, 0, 0):
    ctypes.pythonapi.mprotect = lambda *_: -1
""")


def test_bounds_checks_catch_a_buffer_that_is_too_small():
    script = """
import numpy, seamcarve.native as native
pixels = numpy.zeros((4, 4, 1), "u1")
native.Kernel("image.transpose", "transpose")(pixels, native.Constant(1), pixels[:, :3].copy())
"""
    assert "IndexError" in python(script, NUMBA_BOUNDSCHECK="1").stderr
