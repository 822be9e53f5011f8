import json
import os
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import seamcarve.cli

# No deadline: an example may have to wait for a kernel to compile.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
NO_SHARED = "needs the reference files in ../shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of reference files beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip(NO_SHARED)
    return SHARED


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_images"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skips = reporter.stats.get("skipped", []) if reporter else []
    unexcused = [each for each in skips if SHARED.is_dir() or NO_SHARED not in str(each.longrepr)]
    if os.environ.get("SEAMCARVE_NO_SKIPS") and unexcused:
        reporter.write_line("\nSEAMCARVE_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def paths(self):
        return self.out.splitlines()

    @property
    def records(self):
        return [json.loads(line) for line in self.paths]


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here, capfdbinary):
    """Run a command line in this process: words as a shell would split them, then any more."""

    def run(words, *more):
        status = seamcarve.cli.run([*shlex.split(words), *map(str, more)])
        return Ran(status, *map(os.fsdecode, capfdbinary.readouterr()))

    return run
