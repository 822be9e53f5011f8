"""What the server will not do."""

import gc
import json
import weakref

import pytest

from seamcarve.studio import routes, store
from tests.studio.client import stroke


@pytest.mark.parametrize("prefix", ["/", "/wrong/", "/%C3%A9/"])
def test_every_request_needs_the_token(client, photo, prefix):
    for path, body in (("", None), ("main.js", None), ("picture", photo.read_bytes())):
        assert client.send(prefix + path, body)[0] == 403
        assert client.send(path, body)[0] == 200


def test_part_of_the_token_is_not_enough(client):
    assert client.send(client.root[:-2] + "/")[0] == 403


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "example.test:{port}", 403),
        ("Host", "127.0.0.1:1", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "https://example.test", 403),
        ("Origin", "null", 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(client, header, value, status):
    assert client.send("", headers={header: value.format(port=client.port)})[0] == status


def test_the_page_is_told_to_load_nothing_from_outside(client):
    with client.call("") as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["../routes.py", "%2e%2e/routes.py", "..%2froutes.py", "page/"])
def test_no_address_names_a_file(client, path):
    assert client.send(path)[0] == 404


def test_no_name_or_option_is_taken_for_a_path(client, photo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert client.open(b"", str(photo))["error"].startswith("photo.jpg: the file is empty")
    assert client.open(photo.read_bytes(), "../up.jpg")["name"] == "up.jpg"
    paths = dict.fromkeys(("protect", "mask", "weight", "output"), str(photo))
    assert client.ask("download", width=200, **paths) == client.ask("download", width=200)
    assert list(tmp_path.iterdir()) == [photo]


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(client):
    length = {"Content-Length": str(routes.MAX_UPLOAD_MB * 1_000_000 + 1)}
    status, body = client.send("picture?name=big.tif", b"", length)
    assert status == 413
    assert json.loads(body)["error"].startswith("big.tif: the file is over the studio's limit")


def test_an_upload_of_unstated_length_is_refused_at_the_limit(client, monkeypatch):
    monkeypatch.setattr(routes, "MAX_UPLOAD_MB", 1)
    assert client.send("picture", iter([bytes(600_000)] * 2))[0] == 413


def test_a_small_file_of_too_many_pixels_is_refused(client):
    assert "over the limit" in client.open(b"P5 60000 60000 255 ", "huge.pgm")["error"]


def test_few_pictures_stay_in_memory_and_all_can_be_used(client, photo, monkeypatch):
    alive, decode = weakref.WeakSet(), store.files.decode

    def watched(data, **limits):
        alive.update(pages := decode(data, **limits))
        return pages

    monkeypatch.setattr(store.files, "decode", watched)
    for _ in range(8):
        number = client.open(photo.read_bytes(), "photo.jpg")["number"]
        assert client.ask("draft", picture=number, width=200)["width"] == 200
    gc.collect()
    assert len(alive) == store.MOST_DECODED
    assert client.ask("after", picture=1)["width"] == 240
    assert "Open it again" in client.ask("after", picture=9)["error"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"width": 0}, "is not a width"),
        ({"width": "100,200"}, "only one size"),
        ({"width": 60_000, "height": 60_000}, "over the limit"),
        ({"method": "magic"}, "method must be"),
        ({"subject": "cutout.png"}, "subject must be"),
        ({"focus": "focus.json"}, "is not a focus"),
        ({"format": "/../x.png"}, "format must be"),
        ({"pad": "plaid"}, "pad must be"),
        ({"width": [1]}, "makes no sense"),
        ({"paint": [stroke("spray", 1, (0, 0))]}, "makes no sense"),
        ({"paint": [stroke("remove", 1e9, (0, 0))]}, "makes no sense"),
        ({"paint": [stroke("remove", 1, (float("nan"), 0))]}, "makes no sense"),
        ({"paint": [stroke("remove", 999, (0, 0))]}, "nothing would be left"),
    ],
)
def test_a_bad_edit_gets_a_message(client, photo, edit, words):
    client.open(photo.read_bytes(), "photo.jpg")
    assert words in client.ask("after", **edit)["error"]
