"""The review's server: what it shows is what its command writes, and focus.json loses nothing."""

import gc
import json
import shutil
import weakref

import numpy as np
import pytest
from PIL import Image

from seamcarve import files
from seamcarve.studio.review import proofs
from tests.studio.client import Client, pixels_of
from tests.studio.looking import magenta, read


@pytest.fixture
def start(folder, reviewing):
    return lambda *words: Client(reviewing(*words))


def get(client, path):
    return json.loads(client.send(path)[1])


def pictures(client, job, picture=0, focus=None):
    reply = client.ask(job, picture=picture, focus=focus)
    data, found = reply["data"], []
    for size in reply["pictures"]:
        found.append(pixels_of(size | {"data": data})[..., :3])
        data = data[4 * size["width"] * size["height"] :]
    return found


def save(client, picture, focus):
    return json.loads(client.send("focus", json.dumps({"picture": picture, "focus": focus}))[1])


def entries(path):
    return json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize(
    "options",
    [
        "--aspect 1:1,9:16 --width 90,300",
        "--height 40% --no-crop --pad #0000ff",
        "--aspect 3:1 --method crop --subject masks/{stem}.png",
    ],
)
def test_the_command_writes_the_proofs(start, folder, here, shell, monkeypatch, options):
    monkeypatch.setattr(proofs, "PROOF_PIXELS", 10**7)  # Nothing is shrunk for the screen.
    (here / "masks").mkdir()
    (folder / "trip").mkdir()
    (folder / "b.png").rename(folder / "trip" / "it's $b.png")
    # A small result of this one is planned on a reduced decode.
    Image.open(folder / "a.png").resize((1280, 856)).save(folder / "large.jpg")
    for path in folder.rglob("*.*"):
        Image.linear_gradient("L").resize(Image.open(path).size).save(f"masks/{path.stem}.png")
    client = start(f"photos -r {options}")
    save(client, 1, "1100,100")
    saved = save(client, 2, "10%,10%,20%,30%")

    ran = shell(f"cd masks && {saved['command']} --format png --json")
    assert ran.returncode == 0, ran.stderr
    records = iter(map(json.loads, ran.stdout.splitlines()))
    for number, focus in enumerate(saved["focuses"]):
        risks = client.ask("survey", picture=number, focus=focus)["risks"]
        for shape, risk in zip(pictures(client, "proof", number, focus), risks, strict=True):
            record = next(records)
            assert np.array_equal(shape, read(record["output"]))
            assert risk == record["risk"]
    assert next(records, None) is None


@pytest.mark.parametrize("sizes", ["--aspect 1:2", "--aspect 1:2 --width 50"])
def test_a_draft_is_the_proof_in_small_and_follows_each_focus(start, monkeypatch, sizes):
    monkeypatch.setattr(proofs, "PROOF_PIXELS", 120 * 80)
    client = start(f"photos --method crop {sizes}")
    for focus, has_block in (("40,40,40,80", True), ("180,40,40,80", False)):
        original, draft = pictures(client, "draft", 0, focus)
        (proof,) = pictures(client, "proof", 0, focus)
        assert (original.shape, draft.shape) == ((80, 120, 3), (80, 40, 3))
        assert magenta(draft).any() == has_block
        shrunk = Image.fromarray(proof).resize((40, 80), Image.Resampling.LANCZOS)
        assert np.abs(draft.astype(int) - shrunk).mean() < 10


def test_one_photo_stays_decoded_however_many_are_looked_at(start, folder, monkeypatch):
    for number in range(6):
        shutil.copy(folder / "b.png", folder / f"{number}.png")
    alive, decodes, decode = weakref.WeakSet(), [], files.decode

    def watched(data, **limits):
        alive.update(pages := decode(data, **limits))
        decodes.append(len(data))
        return pages

    monkeypatch.setattr(files, "decode", watched)
    client = start("photos --aspect 1:1 --method crop")
    assert (len(get(client, "album")["photos"]), decodes) == (8, [])
    for number in range(8):
        for job in ("draft", "proof"):
            pictures(client, job, number)
    pictures(client, "draft", 7, "5,5")
    gc.collect()
    assert (len(alive), len(decodes)) == (1, 16)


def test_saving_keeps_every_other_entry(start, folder, here):
    (folder / "alias.png").symlink_to("b.png")
    others = {"gone/é.jpg": [3, 4], "photos/b.png": [1, 2], "photos/alias.png": "1,2"}
    file = here / "mine.json"
    file.write_text(json.dumps({"photos\\a.png": "5,5"} | others), "utf-16")
    client = start("photos --aspect 1:1 --focus mine.json")
    assert get(client, "focus")["focuses"] == ["5,5", "1,2", "1,2"]
    assert get(client, "album")["notes"] == [f"{file}: no input is at gone/é.jpg."]
    save(client, 0, "42%,30%")
    assert entries(file) == {"photos\\a.png": "42%,30%"} | others

    file.write_text(json.dumps(entries(file) | {"late.jpg": "7,7"}))
    save(client, 0, None)
    assert entries(file) == others | {"late.jpg": "7,7"}
    assert save(client, 1, "9,9")["focuses"] == [None, "9,9", "9,9"]


def test_a_file_that_has_gone_bad_is_not_replaced(start, folder):
    client = start("photos --aspect 1:1")
    (file := folder / "focus.json").write_text(text := '{"b.png": "1,2",\n"name": "mine"}')
    assert "focus.json, line 2: 'mine' is not a focus" in save(client, 0, "5,5")["error"]
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("inputs", "file", "name"),
    [
        ("photos", "photos/focus.json", "a.png"),
        ("photos/a.png photos/b.png", "photos/focus.json", "a.png"),
        ("photos/a.png link/b.png", "focus.json", "photos/a.png"),
        ("photos --focus deep/focus.json", "photos/x/y/focus.json", "../../a.png"),
    ],
)
def test_where_the_file_goes(start, folder, here, inputs, file, name):
    (folder / "x" / "y").mkdir(parents=True)
    (here / "link").symlink_to("photos")
    (here / "deep").symlink_to("photos/x/y")
    client = start(f"{inputs} --aspect 1:1")
    assert "--focus" not in get(client, "focus")["command"]
    assert not list(here.rglob("*.json"))
    assert "--focus" in save(client, 0, "5,5")["command"]
    assert entries(here / file) == {name: "5,5"}


def test_a_name_that_the_file_cannot_hold_does_not_spoil_it(start, folder):
    (folder / "a.png").rename(folder / "a\n.png")
    (folder / "b.png").rename(folder / "b\udce9.png")
    client = start("photos --aspect 1:1")
    assert "Rename the picture" in save(client, 0, "5,5")["error"]
    assert save(client, 1, "6,6")["focuses"] == [None, "6,6"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('{"picture": 2, "focus": null}', "no such photo"),
        ('{"picture": -1, "focus": null}', "no such photo"),
        ('{"picture": "photos/a.png", "focus": null}', "makes no sense"),
        ('{"picture": 0, "focus": "other.json"}', "is not a focus"),
        ('{"picture": 0, "focus": {"1": 0, "2": 0}}', "makes no sense"),
        ("{", "makes no sense"),
    ],
)
def test_a_request_names_no_path(start, folder, body, words):
    client = start("photos --aspect 1:1")
    for job in ("focus", "draft"):
        status, reply = client.send(job, body)
        assert (status, words in json.loads(reply)["error"]) == (400, True)
    assert not (folder / "focus.json").exists()


def test_the_guard_holds_and_nothing_can_be_uploaded(start, folder):
    client, body = start("photos --aspect 1:1"), '{"picture": 0, "focus": "5,5"}'
    assert client.send("/wrong/album")[0] == client.send("/wrong/focus", body)[0] == 403
    assert client.send("focus", body, {"Origin": "null"})[0] == 403
    assert client.send("picture", (folder / "a.png").read_bytes())[0] == 404
    assert not (folder / "focus.json").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("photos", "no size was given"),
        ("--aspect 1:1", "a review needs files"),
        ("- --aspect 1:1", "a review needs files"),
        (". --aspect 1:1", "no pictures in this folder"),
        ("photos --aspect 1:1 --method carve", "carve has no risk"),
        ("photos --aspect 1:1 --focus 5,5", "Give --focus a .json file"),
        ("photos --aspect 1:1 --focus bad.json", "bad.json, line 1: this is not JSON"),
    ],
)
def test_what_cannot_be_reviewed_is_one_line(folder, here, cli, monkeypatch, words, message):
    monkeypatch.setattr("seamcarve.studio.serve", lambda *_, **__: None)
    (here / "bad.json").write_text("{")
    ran = cli(f"studio {words}")
    (line,) = ran.err.splitlines()
    assert ran.status
    assert message in line
