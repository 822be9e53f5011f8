import math
import os

import pytest

from seamcarve.base import machine


@pytest.fixture
def container(tmp_path, monkeypatch):
    def build(membership, files):
        for name, text in {"self": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(machine, "_MEMBERSHIP", str(tmp_path / "self"))
    monkeypatch.setattr(machine, "_MOUNTS", str(tmp_path))
    monkeypatch.setattr(machine, "_cpu_quota", machine._cpu_quota.__wrapped__)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    return build


V1 = {
    "cpu/cpu.cfs_quota_us": 150000,
    "cpu/cpu.cfs_period_us": 100000,
    "memory/memory.limit_in_bytes": 900,
    "memory/memory.usage_in_bytes": 500,
    "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 300",
}
NESTED = {
    "pod/cpu.max": "300000 100000",
    "pod/app/cpu.max": "max 100000",
    "pod/memory.max": 900,
    "pod/memory.current": 500,
    "pod/memory.stat": "anon 400\ninactive_file 100",
    "pod/app/memory.max": 2000,
}


@pytest.mark.parametrize(
    ("membership", "files", "cores", "memory"),
    [
        ("0::/", {"cpu.max": "50000 100000", "memory.max": 900}, 1, 900),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 64, math.inf),
        ("0::/", {"memory.max": "max", "memory.high": 700}, 64, 700),
        ("0::/pod/app", NESTED, 3, 500),
        ("4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n0::/", V1, 2, 700),
        ("4:memory:/docker/1f/job", {**V1, "memory/job/memory.limit_in_bytes": 99}, 64, 99),
        ("2:cpu:/", {**V1, "cpu/cpu.cfs_quota_us": -1}, 64, math.inf),
    ],
)
def test_the_tightest_cgroup_sets_cores_and_memory(container, membership, files, cores, memory):
    container(membership, files)
    assert (machine.usable_cores(), machine.container_memory()) == (cores, memory)


def test_a_system_without_cgroups_has_no_such_limits(container):
    assert (machine.usable_cores(), machine.container_memory()) == (64, math.inf)
