import os
import platform
import stat
import subprocess
import sys

import numpy as np
import pytest

from seamcarve.kernels.jit import jit
from seamcarve.native import Constant, Kernel, cache, target
from seamcarve.native.compiler import compile_kernel
from tests import reference
from tests.pictures import noise

MODULE = "seamcarve.kernels.image.transpose"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("SEAMCARVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_code_is_built_once_and_kept_private(store):
    assert cache.fetch(MODULE, "key", lambda: b"first") == b"first"
    assert cache.fetch(MODULE, "key", lambda: b"second") == b"first"
    assert cache.fetch(MODULE, "other", lambda: b"third") == b"third"
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (store, *store.iterdir())}
    assert modes == {0o700, 0o600}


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


def test_another_processor_has_other_code(store, monkeypatch):
    cache.fetch(MODULE, "key", lambda: b"mine")
    monkeypatch.setattr(cache, "_toolchain", cache._toolchain.__wrapped__)
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert cache.fetch(MODULE, "key", lambda: b"theirs") == b"theirs"


def test_a_kernel_that_may_raise_is_refused():
    @jit
    def raises(number):
        if number:
            raise ValueError

    with pytest.raises(TypeError, match="may raise or allocate"):
        compile_kernel(raises, ("int",))


def test_an_array_that_is_not_contiguous_is_refused():
    pixels = np.zeros((4, 4, 1), np.uint8)
    with pytest.raises(TypeError, match="contiguous"):
        Kernel("image.transpose", "transpose")(pixels[::2], Constant(1), pixels)


CPUS = ["haswell", "x86-64"] if platform.machine() == "x86_64" else ["generic"]


@pytest.mark.parametrize(
    ("cpu", "self_linked"), [(cpu, target.SELF_LINKED and n > 0) for n, cpu in enumerate(CPUS)]
)
def test_older_processors_and_llvms_linker_give_the_same_pixels(here, cpu, self_linked):
    image = noise(40, 70)
    np.save("in.npy", image)
    script = f"""
import numpy, seamcarve, seamcarve.native.target
seamcarve.native.target.SELF_LINKED = {self_linked}
numpy.save("out.npy", seamcarve.resize(numpy.load("in.npy"), width=30, method="carve"))
"""
    environment = {**os.environ, "NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert np.array_equal(np.load("out.npy"), reference.narrowed(image, 30))


def test_bounds_checks_catch_a_buffer_that_is_too_small():
    script = """
import numpy, seamcarve.native as native
pixels = numpy.zeros((4, 4, 1), "u1")
native.Kernel("image.transpose", "transpose")(pixels, native.Constant(1), pixels[:, :3].copy())
"""
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
    ran = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert b"IndexError" in ran.stderr
