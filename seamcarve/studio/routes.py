"""Requests in, replies out."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import resources
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route

from seamcarve.base.errors import SeamcarveError
from seamcarve.base.progress import Progress
from seamcarve.studio import downloads, previews, recipe
from seamcarve.studio.edit import Edit, describe
from seamcarve.studio.store import FileStore
from seamcarve.studio.wording import failure
from seamcarve.studio.worker import Reply, Worker

MAX_UPLOAD_MB = 256
MAX_EDIT_MB = 8

Handler = Callable[[Edit, Progress], Reply]

JOBS: dict[str, Handler] = {
    "before": previews.before,
    "after": previews.after,
    "draft": previews.draft,
    "seams": previews.seams,
    "energy": partial(previews.view, "energy"),
    "subject": partial(previews.view, "subject"),
    "layer": previews.layer,
    "input/picture": downloads.original,
    **{
        f"input/{mask}": partial(downloads.mask_file, mask)
        for mask in ("protect", "remove", "moved")
    },
}

# Not from `mimetypes`, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class Routes:
    """A download has a worker of its own, so that the page stays in use while it is made."""

    def __init__(self, store: FileStore, previewer: Worker, downloader: Worker) -> None:
        self._store, self._previewer, self._downloader = store, previewer, downloader
        self._one_upload = asyncio.Lock()

    def app(self, token: str) -> Starlette:
        posts: dict[str, Callable[[Request], Awaitable[Response]]] = {
            "/picture": self._open,
            "/recipe": self._recipe,
            "/download": partial(self._work, self._downloader, downloads.result),
            **{f"/{name}": partial(self._work, self._previewer, job) for name, job in JOBS.items()},
        }
        routes = [
            *_page_routes(),
            Route("/picture", self._named),
            *(Route(path, answer, methods=["POST"]) for path, answer in posts.items()),
        ]
        refused = dict.fromkeys((SeamcarveError, HTTPException, ClientDisconnect), _refuse)
        return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=refused)

    async def _named(self, request: Request) -> Response:
        return _json(self._store.named and describe(self._store.named))

    async def _open(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        async with self._one_upload:
            excess = f"{name}: the file is over the studio's limit of {MAX_UPLOAD_MB} MB. "
            data = await _body(request, MAX_UPLOAD_MB, excess + "Run seamcarve studio FILE.")
            opened = await run_in_threadpool(self._store.open_bytes, name, data)
        return _json(describe(opened))

    async def _recipe(self, request: Request) -> Response:
        return _json(await run_in_threadpool(recipe.describe, await self._edit(request)))

    async def _work(self, worker: Worker, job: Handler, request: Request) -> Response:
        stream = worker.stream(partial(job, await self._edit(request)), request.is_disconnected)
        return StreamingResponse(stream, media_type="application/octet-stream")

    async def _edit(self, request: Request) -> Edit:
        body = await _body(request, MAX_EDIT_MB, "there are too many strokes. Undo some.")
        return Edit.parse(body, self._store)


def _page_routes() -> list[Route]:
    """The page's files are read once, here, so that no request is ever turned into a path."""
    return [
        Route(
            "/" + file.name.removesuffix("index.html"),
            partial(_page_file, file.read_bytes(), kind),
        )
        for file in (resources.files("seamcarve.studio") / "page").iterdir()
        if (kind := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    ]


async def _page_file(content: bytes, media_type: str, request: Request) -> Response:
    return Response(content, media_type=media_type)


async def _body(request: Request, megabytes: int, excess: str) -> bytes:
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
        return _json({"error": error.detail}, error.status_code)
    return _json(failure(error), 400)


def _json(value: Any, status: int = 200) -> Response:
    # As ASCII, since a name from the command line need not be valid Unicode.
    return Response(json.dumps(value), status, media_type="application/json")
