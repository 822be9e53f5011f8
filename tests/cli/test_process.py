"""What only a real process can show: pipes, terminals, signals and start-up."""

import contextlib
import io
import os
import pty
import resource
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

import seamcarve
from tests.pictures import load, noise, save

COMMAND = [sys.executable, "-m", "seamcarve"]


def start(words, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.Popen([*COMMAND, *words.split()], **settings)


def read_until(terminal, wanted):
    seen = b""
    with contextlib.suppress(OSError):  # How a terminal says that its program has ended.
        while wanted not in seen and (more := os.read(terminal, 4096)):
            seen += more
    return seen


def on_terminal(words, **settings):
    ours, theirs = pty.openpty()
    process = start(words, stderr=theirs, **settings)
    os.close(theirs)
    return process, ours


def imports_of(words):
    ran = subprocess.run(
        [sys.executable, "-v", *COMMAND[1:], *words.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    return {line.split("'")[1] for line in ran.stderr.splitlines() if line.startswith("import '")}


def test_help_and_version_load_nothing_heavy():
    imported = imports_of("--help")
    assert "click" in imported
    assert not imported & {"numpy", "numba", "PIL"}
    assert start("--version").communicate()[0].decode() == f"seamcarve {seamcarve.__version__}\n"


def test_a_warm_resize_loads_neither_numba_nor_scipy(here):
    save(here / "in.jpg")
    imports_of("in.jpg --width 20")
    imported = imports_of("in.jpg --width 20")
    assert "numpy" in imported
    assert not imported & {"numba", "scipy", "skimage", "imageio", "matplotlib", "psutil"}


def test_standard_input_to_standard_output(here):
    data = save(here / "in.png").read_bytes()
    out, err = start("- --width 20 --method carve", stdin=subprocess.PIPE).communicate(data)
    assert err == b""
    assert np.array_equal(
        load(io.BytesIO(out)), seamcarve.resize(load("in.png"), width=20, method="carve")
    )


def test_a_closed_pipe_stops_nothing(here):
    save(here / "a.png")
    save(here / "b.png")
    process = start("a.png b.png --width 20 --method carve")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert load("b_w20.png").shape == (20, 20, 3)


def test_closed_standard_streams_stop_nothing(here):
    save(here / "in.png")
    process = start(
        "in.png - --width 20 --method carve -o out/", preexec_fn=lambda: os.closerange(0, 2)
    )
    assert b"-: the file is empty" in process.stderr.read()
    assert (process.wait(), load("out/in_w20.png").shape) == (1, (20, 20, 3))


def test_a_full_disk_leaves_the_input_whole(here):
    before = save(here / "in.png", noise(600, 800)).read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    process = start("in.png --width 790 --method carve --in-place", preexec_fn=fill_disk)
    assert process.communicate() == (b"", b"Error: in.png: cannot write it: file too large.\n")
    assert process.returncode == 1
    assert os.listdir() == ["in.png"]
    assert (here / "in.png").read_bytes() == before


def test_long_work_shows_a_bar_and_ctrl_c_leaves_nothing(here):
    save(here / "in.bmp", noise(5000, 9000, 0))
    process, terminal = on_terminal(
        "in.bmp --width 9 --method carve",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert b"%" in read_until(terminal, b"%")
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"Traceback" not in read_until(terminal, b"Traceback")
    assert os.listdir() == ["in.bmp"]


def test_after_a_kill_every_output_is_whole_and_skip_existing_finishes(here):
    for number in range(40):
        save(here / "in" / f"{number}.png", noise(200, 300, seed=number))
    words = "in --width 100 -o out -j 2"
    process = start(words)
    process.stdout.readline()
    process.kill()
    process.communicate(timeout=60)  # The pipes close only once the workers have gone too.
    done = list((here / "out").glob("*.png"))
    assert all(load(path).shape == (200, 100, 3) for path in done)
    rest = start(f"{words} --skip-existing").communicate()[0].splitlines()
    assert len(done) + len(rest) == len(list((here / "out").glob("*.png"))) == 40


def test_a_killed_worker_fails_no_file(here):
    for number in range(60):
        save(here / "in" / f"{number}.bmp", noise(400, 600, seed=number))
    process = start("in --width 100 -o out -j 2 --json", bufsize=0)
    process.stdout.readline()
    psutil.Process(process.pid).children()[0].kill()
    out, err = process.communicate(timeout=60)
    assert (process.returncode, len(out.splitlines())) == (0, 59)
    assert b"Error" not in err


def test_eight_first_runs_at_once_all_succeed_and_say_that_they_compile(here):
    save(here / "in.png")
    environment = {**os.environ, "SEAMCARVE_CACHE": str(here / "cache")}
    runs = [
        on_terminal(f"in.png --width 20 --method carve -o {number}.png", env=environment)
        for number in range(8)
    ]
    said = [read_until(terminal, b"never").count(b"Compiling") for _, terminal in runs]
    assert [process.wait() for process, _ in runs] == [0] * 8
    assert max(said) == 1
    assert len({(here / f"{number}.png").read_bytes() for number in range(8)}) == 1


@pytest.mark.parametrize("words", ["in.png --width 9 -o -", "- --width 9"])
def test_a_picture_is_not_sent_to_the_terminal(here, words):
    save(here / "in.png")
    process = start(words, stdout=pty.openpty()[1], stdin=subprocess.DEVNULL)
    assert b"cannot go to the terminal" in process.communicate()[1]
    assert process.returncode == 2
