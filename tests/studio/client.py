"""The studio's server, spoken to without a browser."""

import contextlib
import json
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import numpy as np


class Client:
    def __init__(self, address):
        parts = urlsplit(address)
        self.port, self.root = parts.port, parts.path

    @contextlib.contextmanager
    def call(self, path, body=None, headers=None):
        """The response, unread. A path is under the token unless it starts with a slash."""
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            target = path if path.startswith("/") else self.root + path
            connection.request("GET" if body is None else "POST", target, body, headers or {})
            with connection.getresponse() as response:
                yield response

    def send(self, *request, **more):
        with self.call(*request, **more) as response:
            return response.status, response.read()

    def open(self, data, name):
        """The picture's facts, or else the error."""
        reply = json.loads(self.send(f"picture?{urlencode({'name': name})}", data)[1])
        return reply.get("picture", reply)

    def ask(self, job, **edit):
        """The job's facts, with its bytes as "data"; or else its error."""
        with self.call(job, json.dumps({"picture": 1, **edit})) as response:
            while "progress" in (line := json.loads(response.readline())):
                pass
            return {**line["facts"], "data": response.read()} if "facts" in line else line


def stroke(brush, radius, *points):
    return {"brush": brush, "radius": radius, "points": points}


def pixels_of(reply):
    shape = reply["height"], reply["width"], 4
    return np.frombuffer(reply["data"], np.uint8, np.prod(shape)).reshape(shape)
