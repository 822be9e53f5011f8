import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor

import numpy as np
import pytest

import seamcarve
from seamcarve import batch
from seamcarve.base.options import Options
from seamcarve.base.task import Task
from seamcarve.batch import running
from tests.pictures import load, noise, save


def make_photos(folder, count, shape=(20, 30)):
    return [save(folder / "in" / f"{n:02}.png", noise(*shape, seed=n)) for n in range(count)]


def jobs_for(count, folder):
    make_photos(folder, count)
    return batch.plan(["in"], Task(Options(width=20, method="carve")), "out").jobs


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("count", [5, 20])
def test_results_are_the_same_for_any_number_of_jobs(cli, here, count):
    make_photos(here, count)
    one, many = (cli(f"in --width 20 -o {jobs}/ -j {jobs}").paths for jobs in (1, 4))
    assert len(one) == count
    for first, second in zip(one, many, strict=True):
        assert np.array_equal(load(first), load(second))


def test_a_process_pool_serves_too(here):
    jobs = jobs_for(3, here)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        outcomes = list(batch.run_all(jobs, pool, at_once=2))
    assert [written.output for (written,) in outcomes] == [f"out/{n:02}_w20.png" for n in range(3)]


@pytest.mark.parametrize(("room", "most"), [(100, 4), (2.5, 2), (0.5, 1)])
def test_no_more_start_than_fit(here, monkeypatch, room, most):
    jobs, at_once = jobs_for(9, here), []

    class Instant(Executor):
        def submit(self, work, job):
            future = Future()
            future.set_result([])
            return future

    real_wait = futures.wait
    monkeypatch.setattr(
        futures, "wait", lambda fs, *rest: at_once.append(len(fs)) or real_wait(fs, *rest)
    )
    memory = room * running.peak_memory(jobs[0])
    assert len(list(batch.run_all(jobs, Instant(), at_once=4, memory=memory))) == 9
    assert max(at_once) == most


EDITS = [Task(Options(width="80%")), Task(Options(box=(9, 5, 4, 4)), "remove")]


@pytest.mark.parametrize("task", EDITS, ids=["resize", "remove"])
def test_a_job_that_is_run_twice_does_not_change_its_file_twice(here, task):
    path = save(here / "a.bmp")
    (job,) = batch.plan(["a.bmp"], task, in_place=True).jobs
    assert running.attempt(job)[0].output == "a.bmp"
    once = path.read_bytes()
    assert running.attempt(job)[0].error.endswith("left as it is.")
    assert path.read_bytes() == once


def test_an_input_that_is_saved_during_its_job_is_not_replaced(here):
    path = save(here / "a.bmp")
    os.utime(path, (0, 0))
    with pytest.raises(seamcarve.WriteError, match="changed"):
        seamcarve.resize_file(
            path,
            path,
            in_place=True,
            width=20,
            progress=lambda _: save(path, noise(20, 30, seed=7)),
        )
    assert np.array_equal(load(path), noise(20, 30, seed=7))


def test_a_cluster_with_no_workers_says_so_and_waits_for_one(tmp_path):
    distributed = pytest.importorskip("distributed")
    make_photos(tmp_path, 1)
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=0, **settings) as cluster:
        words = f"in --width 20 --method carve --in-place --scheduler {cluster.scheduler_address}"
        command = [sys.executable, "-m", "seamcarve", *words.split()]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
            said = process.stderr.readline()
            cluster.scale(1)
    assert ("has no workers" in said, process.returncode) == (True, 0)
    assert load(tmp_path / "in" / "00.png").shape == (20, 20, 3)


@pytest.mark.parametrize(
    ("scheme", "setting", "words"),
    [
        ("tls", {}, "certificates"),
        ("tcp", {"DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION": "True"}, "encryption required"),
    ],
)
def test_a_scheduler_that_dask_is_not_set_up_for_gets_one_line(tmp_path, scheme, setting, words):
    pytest.importorskip("distributed")
    make_photos(tmp_path, 1)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"{scheme}://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, "-m", "seamcarve", "in", "--width=20", f"--scheduler={address}"]
        ran = subprocess.run(
            command, capture_output=True, text=True, cwd=tmp_path, env=os.environ | setting
        )
    (line,) = ran.stderr.splitlines()
    assert (ran.returncode, address in line, words in line) == (1, True, True)


def test_a_dask_cluster_finishes_the_job_when_a_worker_dies(tmp_path):
    distributed = pytest.importorskip("distributed")
    sources = make_photos(tmp_path, 30, (300, 400))
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        cluster.get_client() as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        words = f"in --width 100 --method carve -o out --scheduler {cluster.scheduler_address}"
        command = [sys.executable, "-m", "seamcarve", *words.split()]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path)
        paths = [process.stdout.readline().strip()]
        os.kill(victim, signal.SIGKILL)
        paths += process.stdout.read().splitlines()
        assert process.wait() == 0
    for source, path in zip(sources, paths, strict=True):
        expected = seamcarve.resize(load(source), width=100, method="carve")
        assert np.array_equal(load(tmp_path / path), expected)


@pytest.mark.parametrize("task", EDITS, ids=["resize", "remove"])
def test_an_executor_that_runs_a_job_again_changes_its_file_once(here, task):
    class Twice(Executor):
        def submit(self, work, job):
            work(job)
            future = Future()
            future.set_result(work(job))
            return future

    (path,) = make_photos(here, 1)
    running.attempt(*batch.plan([str(path)], task, "once.png").jobs)
    ((written,),) = batch.run_all(batch.plan(["in"], task, in_place=True).jobs, Twice(), at_once=1)
    assert (written.output, written.data) == ("in/00.png", None)
    assert np.array_equal(load(path), load("once.png"))


def test_each_job_that_an_executor_refuses_fails_with_one_line(here):
    executor = futures.ThreadPoolExecutor(1)
    executor.shutdown()
    outcomes = list(batch.run_all(jobs_for(2, here), executor, at_once=1))
    assert [failed.input for (failed,) in outcomes if "was lost" in failed.error] == [
        "in/00.png",
        "in/01.png",
    ]
