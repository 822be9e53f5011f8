"""Run seamcarve 0.1.0, taken from the repository's history, in a process of its own."""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "da8564a"
ROOT = Path(__file__).parents[2]


class Released:
    """Calls the functions below in the other process, which lives as long as the `with` block."""

    def __init__(self, folder):
        self.folder, self.process = folder.resolve() / COMMIT, None

    def __call__(self, function, *arguments):
        self.process = self.process or self._start()
        pickle.dump((function.__name__, arguments), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.communicate()

    def _start(self):
        if not self.folder.exists():
            archive = subprocess.check_output(["git", "archive", COMMIT, "seamcarve"], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(self.folder, filter="data")
        return subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.folder,  # `-m` looks here first.
            env=os.environ | {"PYTHONPATH": str(ROOT), "SEAMCARVE_CACHE": str(self.folder)},
        )


def resize(photo, size):
    from seamcarve.canvas import Canvas
    from seamcarve.options import Options
    from seamcarve.resizing import retarget
    from seamcarve.sizes import Size

    from benchmarks.quality.origins import followed

    (result,) = retarget(Canvas([photo]), [Size(*size)], Options())
    return followed(photo, result, lambda step, frames: [step.paint(f, False) for f in frames])


def subject(photo):
    """The subject's mask, and a grid of the faces."""
    from seamcarve.subject import analyse, subject_mask

    return subject_mask(photo), analyse([photo]).faces


if __name__ == "__main__":
    while sys.stdin.buffer.peek():
        name, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(globals()[name](*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
