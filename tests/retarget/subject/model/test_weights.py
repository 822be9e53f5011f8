"""Fetching and reading the weights. Downloads come from a stand-in for the hub, on this machine."""

import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import save

from seamcarve.base.errors import SeamcarveError
from seamcarve.retarget.subject.model import load, weights

LOAD = """
import sys
from seamcarve.base.errors import SeamcarveError
from seamcarve.retarget.subject.model import load
try:
    load(quiet="quiet" in sys.argv)
except SeamcarveError as error:
    sys.exit(str(error))
assert "torch" not in sys.modules
"""


@pytest.fixture(scope="module")
def real():
    return Path(hf_hub_download(weights.REPOSITORY, weights.FILE, revision=weights.REVISION))


@pytest.fixture
def hub(real):
    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(real)

        def end_headers(self):
            self.send_header("ETag", '"weights"')
            self.send_header("X-Repo-Commit", weights.REVISION)
            super().end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def nobody():
    """A port that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def loading(home, port, *words):
    """The status and standard error of a new process that loads the network."""
    environment = {name: value for name, value in os.environ.items() if "HF_" not in name}
    environment |= {"HF_HOME": str(home), "HF_ENDPOINT": f"http://127.0.0.1:{port}"}
    environment |= {"no_proxy": "127.0.0.1", weights.FOLDER_VARIABLE: ""}
    command = [sys.executable, "-c", LOAD, *words]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    return ran.returncode, ran.stderr


def test_the_first_use_says_what_it_downloads_and_the_next_needs_no_hub(tmp_path, hub, nobody):
    assert loading(tmp_path, hub) == (0, "Downloading facebook/dinov2-small (88 MB). It is kept.\n")
    assert loading(tmp_path, nobody) == (0, "")


def test_a_quiet_download_says_nothing(tmp_path, hub):
    assert loading(tmp_path, hub, "quiet") == (0, "")


def test_offline_with_no_weights_is_one_line(tmp_path, nobody):
    status, said = loading(tmp_path, nobody)
    assert (status, said.count("\n")) == (1, 1)
    assert said.startswith("cannot download the model. Connect to the internet once, or set SEAM")


def test_a_cache_that_cannot_be_written_is_named_as_the_cause(tmp_path, hub):
    (tmp_path / "file").touch()
    status, said = loading(tmp_path / "file", hub, "quiet")
    assert (status, said.count("\n")) == (1, 1)
    assert said.startswith("cannot store the model: not a directory. Set HF_HOME")


def test_a_named_folder_is_read_once_for_all_threads(tmp_path, real, monkeypatch):
    (tmp_path / weights.FILE).symlink_to(real)
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path))
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(lambda _: load(), range(4)))) == 1


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (None, "cannot be read"),
        (b"version https://git-lfs.github.com/spec/v1\n", "damaged"),
        (save({"other": np.ones(3, np.float32)}), "another model"),
        (save({"layernorm.weight": np.ones(384, np.float32)}), "is another model"),
    ],
    ids=["missing", "pointer", "other names", "other values"],
)
def test_a_folder_without_these_weights_is_refused(tmp_path, monkeypatch, content, problem):
    if content:
        (tmp_path / weights.FILE).write_bytes(content)
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(SeamcarveError, match=f"model.safetensors: .*{problem}.*SEAMCARVE_MODEL"):
        load()


def test_without_the_extra_the_message_names_it(tmp_path, monkeypatch):
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setitem(sys.modules, "safetensors", None)
    with pytest.raises(SeamcarveError, match=r"pip install 'seamcarve\[model\]'"):
        load()


def test_a_batch_without_weights_fails_once_and_writes_nothing(cli, here, samples, monkeypatch):
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(here))
    ran = cli("--width 90% --subject model -o out/", samples / "rocket.jpg", samples / "coffee.jpg")
    assert (ran.status, ran.err.count("\n"), list(here.iterdir())) == (1, 1, [])
