"""What both pages need of HTTP: their files, a request's body, and replies."""

import json
from collections.abc import Awaitable, Callable, Mapping
from importlib import resources
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route

from seamcarve.base.errors import SeamcarveError
from seamcarve.base.progress import Progress
from seamcarve.studio.wording import failure
from seamcarve.studio.worker import Reply, Worker

Answers = Mapping[str, Callable[[Request], Awaitable[Response]]]  # By path.

# Not from `mimetypes`, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


def application(token: str, front_page: str, gets: Answers, posts: Answers) -> Starlette:
    routes = [
        *_page_routes(front_page),
        *(Route(path, answer) for path, answer in gets.items()),
        *(Route(path, answer, methods=["POST"]) for path, answer in posts.items()),
    ]
    refused = dict.fromkeys((SeamcarveError, HTTPException, ClientDisconnect), _refuse)
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=refused)


def work_reply(worker: Worker, work: Callable[[Progress], Reply], request: Request) -> Response:
    stream = worker.stream(work, request.is_disconnected)
    return StreamingResponse(stream, media_type="application/octet-stream")


def _page_routes(front_page: str) -> list[Route]:
    """The page's files are read once, here, so that no request is ever turned into a path."""
    return [
        Route(
            "/" + file.name.removesuffix(front_page),
            Response(file.read_bytes(), media_type=kind),
            methods=["GET"],
        )
        for file in (resources.files("seamcarve.studio") / "page").iterdir()
        if (kind := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    ]


async def body_of(request: Request, megabytes: int, excess: str) -> bytes:
    """Refused by its stated length if it has one, or else as soon as it passes the limit."""
    limit, body = megabytes * 1_000_000, bytearray()
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, excess)
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, excess)
    return bytes(body)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_reply({"error": error.detail}, error.status_code)
    return json_reply(failure(error), 400)


def json_reply(value: Any, status: int = 200) -> Response:
    # As ASCII, since a name from the command line need not be valid Unicode.
    return Response(json.dumps(value), status, media_type="application/json")
