"""`seamcarve studio` from start to finish."""

import json
import signal
import subprocess
import sys

import psutil

from seamcarve.cli import run
from tests.studio.client import Client


def test_it_opens_the_picture_on_loopback_and_stops_at_ctrl_c(photo):
    command = [sys.executable, "-m", "seamcarve", "studio", photo, "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            client = Client(process.stdout.readline().strip())
            assert json.loads(client.send("picture")[1])["picture"]["name"] == photo.name
            sockets = psutil.Process(process.pid).net_connections()
            listening = [tuple(each.laddr) for each in sockets if each.status == "LISTEN"]
            assert listening == [("127.0.0.1", client.port)]
            with client.call("download", json.dumps({"picture": 1, "width": 60_000})):
                process.send_signal(signal.SIGINT)
                assert process.wait(timeout=60) == 130
        finally:
            process.kill()


def test_the_browser_is_sent_to_the_printed_address(monkeypatch, capfd):
    def browse(address):
        assert Client(address).send("")[0] == 200
        assert capfd.readouterr().out == address + "\n"
        raise SystemExit(7)

    monkeypatch.setattr("webbrowser.open", browse)
    assert run(["studio"]) == 7


def test_a_busy_port_is_one_line(client, capfd):
    assert run(["studio", "--port", str(client.port), "--no-browser"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert line.startswith(f"Error: cannot listen on port {client.port}: address already in use")


def test_a_missing_picture_is_one_line(tmp_path, capfd):
    assert run(["studio", str(tmp_path / "gone.jpg"), "--no-browser"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "gone.jpg: cannot read it" in line


def test_without_the_extra_the_message_names_it(monkeypatch, capfd):
    for module in ("seamcarve.studio", "seamcarve.studio.server"):
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert run(["studio"]) == 1
    assert "seamcarve[studio]" in capfd.readouterr().err
