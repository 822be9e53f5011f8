"""Requests in, replies out."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from importlib import resources
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route

from seamcarve.base.errors import SeamcarveError, about
from seamcarve.base.progress import Progress
from seamcarve.studio import drafts, recipe, results, stills
from seamcarve.studio.edit import Edit
from seamcarve.studio.store import PictureStore
from seamcarve.studio.worker import Reply, Worker

MAX_UPLOAD_MB = 256
MAX_EDIT_MB = 8

Handler = Callable[[Edit, Progress], Reply]

JOBS: dict[str, Handler] = {
    "before": stills.before,
    "after": stills.after,
    "seams": stills.seams,
    "energy": stills.energy,
    "subject": stills.subject,
    "width": partial(drafts.draft, "width"),
    "height": partial(drafts.draft, "height"),
    "download": results.download,
    **{f"mask/{mask}": partial(results.mask_file, mask) for mask in ("protect", "remove", "moved")},
}

# Not from `mimetypes`, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class Routes:
    def __init__(self, store: PictureStore, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._one_upload = asyncio.Lock()

    def app(self, token: str) -> Starlette:
        posts = {f"/{name}": partial(self._work, job) for name, job in JOBS.items()}
        routes = [
            *_page_routes(),
            Route("/picture", self._newest),
            Route("/picture", self._open, methods=["POST"]),
            Route("/recipe", self._recipe, methods=["POST"]),
            *(Route(path, answer, methods=["POST"]) for path, answer in posts.items()),
        ]
        refused = dict.fromkeys((SeamcarveError, HTTPException, ClientDisconnect), _refuse)
        return Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=refused)

    async def _newest(self, request: Request) -> Response:
        newest = self._store.newest
        return _json(newest and newest.describe())

    async def _open(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        async with self._one_upload:
            excess = f"{name}: the file is over the studio's limit of {MAX_UPLOAD_MB} MB. "
            data = await _body(request, MAX_UPLOAD_MB, excess + "Run seamcarve studio FILE.")
            opened = await run_in_threadpool(self._store.open_bytes, name, data)
        return _json(opened.describe())

    async def _recipe(self, request: Request) -> Response:
        return _json(await run_in_threadpool(recipe.describe, await self._edit(request)))

    async def _work(self, job: Handler, request: Request) -> Response:
        edit = await self._edit(request)

        def work(progress: Progress) -> Reply:
            with about(edit.picture.source.path):
                return job(edit, progress)

        stream = self._worker.stream(work, request.is_disconnected)
        return StreamingResponse(stream, media_type="application/octet-stream")

    async def _edit(self, request: Request) -> Edit:
        body = await _body(request, MAX_EDIT_MB, "there are too many strokes. Undo some.")
        return Edit.parse(body, self._store)


def _page_routes() -> list[Route]:
    """The page's files are read once, here, so that no request is ever turned into a path."""
    package = resources.files("seamcarve")
    return [
        Route(
            "/" + file.name.removesuffix("index.html"),
            partial(_page_file, file.read_bytes(), kind),
        )
        for file in [*(package / "studio" / "page").iterdir(), package / "views" / "gather.js"]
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
    return _json({"error": str(error)}, 400)


def _json(value: Any, status: int = 200) -> Response:
    # As ASCII, since a name from the command line need not be valid Unicode.
    return Response(json.dumps(value), status, media_type="application/json")
