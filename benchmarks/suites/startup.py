"""Waiting: for help, for the first run's compile, and for Ctrl-C."""

import shlex
import signal
import subprocess
import tempfile
import time

from benchmarks.inputs import FOLDER, LARGE, SMALL, picture
from benchmarks.measure import SEAMCARVE, Usage, command, race, seamcarve


def run():
    def first_run(method):
        def once():
            words = f"{SEAMCARVE} {picture('LadyBird', SMALL)} --width 400 --method {method}"
            return command(words, SEAMCARVE_CACHE=tempfile.mkdtemp(dir=FOLDER))()

        return once

    jobs = [
        ("`--help`", race(seamcarve("--help"))[0], 0.08),
        ("first run, `carve`", race(first_run("carve"))[0], 10),
        ("first run, `auto`", race(first_run("auto"))[0], 10),
        ("Ctrl-C, the slowest of 12 moments", max(interruptions()), 0.2),
    ]
    for job, usage, limit in jobs:
        late = f" **MISS** ({limit} s)" * (usage.seconds > limit)
        yield {"Wait": job, "Time": usage.time + late}


def interruptions():
    words = f"{picture('LadyBird', LARGE)} --width 3000 --method carve -o out.png"
    whole = seamcarve(words)().seconds
    for moment in range(1, 13):
        process = subprocess.Popen(
            shlex.split(f"{SEAMCARVE} {words} --quiet"),
            cwd=FOLDER,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        time.sleep(whole * moment / 15)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
        if process.wait() != 130:
            raise RuntimeError(f"Ctrl-C gave status {process.returncode}")
        yield Usage(time.perf_counter() - began)
