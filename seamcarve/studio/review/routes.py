"""The requests of the review's page. Each has a photo's number and a focus, and no more."""

import json
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from seamcarve.base.errors import OptionError
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import parse_focus
from seamcarve.batch.job import Job
from seamcarve.studio.review import proofs
from seamcarve.studio.review.album import Album
from seamcarve.studio.review.focuses import save_focus
from seamcarve.studio.web import Answers, application, body_of, json_reply, work_reply
from seamcarve.studio.worker import Reply, Worker


class ReviewRoutes:
    """Drafts have a worker of their own, so that a click waits for no full-size work."""

    def __init__(self, album: Album, drafter: Worker, prover: Worker) -> None:
        self._album, self._drafter, self._prover = album, drafter, prover
        self._risks: dict[int, tuple[str | None, float]] = {}  # With their focus, for a reload.

    def app(self, token: str) -> Starlette:
        posts: Answers = {
            "/focus": self._save,
            "/draft": partial(self._work, self._drafter, proofs.Drafter().draft),
            "/proof": partial(self._work, self._prover, proofs.proof),
            "/survey": partial(self._work, self._prover, proofs.survey),
        }
        gets: Answers = {"/album": self._describe, "/focus": self._saved}
        return application(token, "review.html", gets, posts)

    async def _describe(self, request: Request) -> Response:
        return json_reply(self._album.describe() | {"risks": dict(self._risks)})

    async def _saved(self, request: Request) -> Response:
        return json_reply(await run_in_threadpool(self._album.saved))

    async def _save(self, request: Request) -> Response:
        _, focus, job = await self._asked(request)
        await run_in_threadpool(save_focus, self._album.focus_path, job.source.path, focus)
        return await self._saved(request)

    async def _work(
        self, worker: Worker, make: Callable[[Job, Progress], Reply], request: Request
    ) -> Response:
        number, focus, job = await self._asked(request)

        def work(progress: Progress) -> Reply:
            reply = make(job, progress)
            if "risks" in reply.facts:
                self._risks[number] = focus, max(reply.facts["risks"])
            return reply

        return work_reply(worker, work, request)

    async def _asked(self, request: Request) -> tuple[int, str | None, Job]:
        match await _json(request):
            case {"picture": int(number), "focus": str() | None as focus}:
                if focus is not None:
                    parse_focus(focus)  # The option alone would take a path too.
                return number, focus, self._album.job(number, focus)
        raise OptionError("the request makes no sense. Reload the page.")


async def _json(request: Request) -> object:
    body = await body_of(request, 1, "the request is too long.")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
