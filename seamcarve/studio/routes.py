"""The requests of the page for one picture."""

import asyncio
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from seamcarve.base.progress import Progress
from seamcarve.studio import downloads, previews, recipe
from seamcarve.studio.edit import Edit, describe
from seamcarve.studio.store import FileStore
from seamcarve.studio.web import Answers, application, body_of, json_reply, work_reply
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


class Routes:
    """A download has a worker of its own, so that the page stays in use while it is made."""

    def __init__(self, store: FileStore, previewer: Worker, downloader: Worker) -> None:
        self._store, self._previewer, self._downloader = store, previewer, downloader
        self._one_upload = asyncio.Lock()

    def app(self, token: str) -> Starlette:
        posts: Answers = {
            "/picture": self._open,
            "/recipe": self._recipe,
            "/download": partial(self._work, self._downloader, downloads.result),
            **{f"/{name}": partial(self._work, self._previewer, job) for name, job in JOBS.items()},
        }
        return application(token, "index.html", {"/picture": self._named}, posts)

    async def _named(self, request: Request) -> Response:
        return json_reply(self._store.named and describe(self._store.named))

    async def _open(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        async with self._one_upload:
            excess = f"{name}: the file is over the studio's limit of {MAX_UPLOAD_MB} MB. "
            data = await body_of(request, MAX_UPLOAD_MB, excess + "Run seamcarve studio FILE.")
            opened = await run_in_threadpool(self._store.open_bytes, name, data)
        return json_reply(describe(opened))

    async def _recipe(self, request: Request) -> Response:
        return json_reply(await run_in_threadpool(recipe.describe, await self._edit(request)))

    async def _work(self, worker: Worker, job: Handler, request: Request) -> Response:
        return work_reply(worker, partial(job, await self._edit(request)), request)

    async def _edit(self, request: Request) -> Edit:
        body = await body_of(request, MAX_EDIT_MB, "there are too many strokes. Undo some.")
        return Edit.parse(body, self._store)
