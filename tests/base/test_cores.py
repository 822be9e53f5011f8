import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from seamcarve.base import cores


def granted(count, *arguments):
    with ThreadPoolExecutor(1, initializer=cores.grant, initargs=[count]) as executor:
        executor.submit(cores.in_parts, *arguments).result()


@pytest.mark.parametrize("count", [1, 3])
def test_every_part_is_done_once_on_as_many_threads_as_were_granted(count):
    parts, threads, reports, all_there = [], set(), [], threading.Barrier(count, timeout=30)

    def work(start, end):
        parts.append((start, end))
        threads.add(threading.get_ident())
        all_there.wait()

    granted(count, work, 11, 2, reports.append)
    assert sorted(parts) == [(0, 2), (2, 4), (4, 6), (6, 8), (8, 10), (10, 11)]
    assert len(threads) == count
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_the_work_is_done_even_if_no_thread_can_be_started(monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(cores, "_thread", SimpleNamespace(start_new_thread=refuse))
    parts = []
    granted(2, lambda *part: parts.append(part), 2, 1)
    assert parts == [(0, 1), (1, 2)]


@pytest.mark.parametrize("failing", [0, 1])
def test_an_error_on_any_thread_reaches_the_caller(failing):
    both_there = threading.Barrier(2, timeout=30)

    def work(start, _):
        both_there.wait()
        if start == failing:
            raise KeyError

    with pytest.raises(KeyError):
        granted(2, work, 2, 1)
