import errno
import os
import stat

import pytest

from seamcarve.base.atomic import write_atomically


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(b"old")
    with pytest.raises(TypeError):
        write_atomically(str(path), "not bytes")
    assert path.read_bytes() == b"old"
    assert os.listdir(tmp_path) == ["a.png"]


def test_a_link_is_followed_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real.png", tmp_path / "link.png"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(str(link), b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o640)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(str(pipe), b"new")
    assert os.read(reader, 9) == b"new"
    assert pipe.is_fifo()


def refuse(number):
    def call(*_):
        raise OSError(number, os.strerror(number))

    return call


@pytest.mark.parametrize(
    ("call", "number"),
    [
        ("chmod", errno.EPERM),
        ("chown", errno.EPERM),
        ("listxattr", errno.ENOTSUP),
        ("fsync", errno.EINVAL),
    ],
)
def test_a_mount_that_refuses_a_call_can_still_be_written(tmp_path, monkeypatch, call, number):
    path = tmp_path / "a.png"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, call, refuse(number))
    write_atomically(str(path), b"new")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", ["a.png"])


def test_data_that_did_not_reach_the_disk_replaces_nothing(tmp_path, monkeypatch):
    path = tmp_path / "a.png"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", refuse(errno.EIO))
    with pytest.raises(OSError, match="Input/output"):
        write_atomically(str(path), b"new")
    assert path.read_bytes() == b"old"
