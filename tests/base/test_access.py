import errno
import os
import stat
import struct

import pytest

import seamcarve
from tests.pictures import save

ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"


def acl(*, user, group=0, other=0):
    """As `setfacl -m u:1234:USER,g::GROUP,o::OTHER` leaves it."""
    nobody = 0xFFFFFFFF
    entries = [(1, 6, nobody), (2, user, 1234), (4, group, nobody), (16, user | group, nobody)]
    entries.append((32, other, nobody))
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.fixture(autouse=True)
def photo(here):
    before = os.umask(0o022)
    yield save(here / "a.png")
    os.umask(before)


def test_in_place_keeps_the_acl_and_the_attributes(cli):
    os.setxattr("a.png", ACL, acl(user=6))
    os.setxattr("a.png", "user.xdg.tags", b"holiday")
    assert cli("a.png --width 20 --in-place").status == 0
    assert os.getxattr("a.png", ACL) == acl(user=6)
    assert os.getxattr("a.png", "user.xdg.tags") == b"holiday"


def test_an_acl_that_cannot_be_copied_opens_the_file_to_nobody(cli, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "no room")

    os.setxattr("a.png", ACL, acl(user=6))
    monkeypatch.setattr(os, "setxattr", refuse)
    assert (cli("a.png --width 20 --in-place").status, mode("a.png")) == (0, 0o600)


@pytest.mark.parametrize("where", ["--in-place", "-o b.png"])
def test_a_folders_default_acl_does_not_open_a_closed_picture(cli, where):
    os.chmod("a.png", 0o640)
    os.setxattr(".", DEFAULT_ACL, acl(user=4, group=4))
    (path,) = cli(f"a.png --width 20 {where}").paths
    assert (ACL in os.listxattr(path), mode(path)) == (False, 0o640)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        (0o600, 0o600),
        (0o400, 0o600),
        (0o640, 0o640),
        (0o604, 0o604),
        (0o444, 0o644),
        (0o777, 0o644),
    ],
)
def test_an_output_is_no_more_readable_than_its_input(cli, here, source, result):
    os.chmod("a.png", source)
    save(here / "old.png")
    seamcarve.resize_file("a.png", "api.png", width=20)
    commands = "a.png --width 20", "a.png --width 20 -o old.png", "view energy a.png"
    paths = ["api.png", *(cli(words).paths[0] for words in commands)]
    assert list(map(mode, paths)) == [result] * 4


@pytest.mark.parametrize("rules", [acl(user=4), acl(user=0, group=4, other=4)])
def test_an_output_has_the_acl_that_restricts_its_input(cli, rules):
    os.setxattr("a.png", ACL, rules)
    assert os.getxattr(cli("a.png --width 20").paths[0], ACL) == rules


def test_another_group_is_not_let_in(cli, monkeypatch):
    real_stat = os.stat

    def in_another_group(path, **options):
        status = real_stat(path, **options)
        fields = [*status[:5], status.st_gid + 1, *status[6:]]
        theirs = str(path).endswith("a.png")
        return os.stat_result(fields, {"st_mtime_ns": status.st_mtime_ns}) if theirs else status

    os.chmod("a.png", 0o640)
    monkeypatch.setattr(os, "stat", in_another_group)
    monkeypatch.setattr(os, "chown", lambda *_: None)
    assert mode(cli("a.png --width 20").paths[0]) == 0o600
    assert mode(cli("a.png --width 20 --in-place").paths[0]) == 0o600
