import os
import signal

import numpy as np
import pytest

import seamcarve
from seamcarve.batch import forking
from tests.pictures import load, noise, save

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture
def photos(here):
    return [save(here / "in" / f"{n:02}.png", noise(20, 30, seed=n)) for n in range(20)]


@pytest.fixture
def deaths(here, monkeypatch):
    """Have a worker killed just as it finishes a file, so many times for each."""

    def arrange(times):
        def attempt(job):
            outcome, name = real_attempt(job), os.path.basename(job.source.path)
            if (count := len(list(here.glob(f"{name}.died*")))) < times.get(name, 0):
                (here / f"{name}.died{count}").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return outcome

        monkeypatch.setattr(forking, "attempt", attempt)

    real_attempt = forking.attempt
    return arrange


def test_a_killed_workers_file_is_tried_again_and_the_rest_are_done(cli, here, photos, deaths):
    deaths({"03.png": 1, "04.png": 1, "11.png": 9})
    ran = cli("in --width 20 -o out -j 3")
    assert ran.paths == [f"out/{n:02}_w20.png" for n in range(20) if n != 11]
    assert (ran.status, ran.err.count("Error")) == (1, 1)
    assert "in/11.png: its worker was killed" in ran.err
    assert len(list(here.glob("*.died*"))) == 4


def test_a_file_is_changed_once_though_its_worker_dies(cli, here, photos, deaths):
    expected = seamcarve.remove_object(load(photos[3]), box=(9, 5, 4, 4))
    deaths({"03.png": 1})
    ran = cli("remove in --box 9,5,4,4 --in-place -j 2")
    assert (ran.status, len(ran.paths), len(list(here.glob("*.died*")))) == (0, 20, 1)
    assert np.array_equal(load(photos[3]), expected)
