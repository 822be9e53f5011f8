"""Run and score each job. The peers' results are kept on disk, and so are their scores."""

import json
import pickle
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.quality import jobs, methods, scores
from benchmarks.quality.origins import Result

# Origins are stored as differences of whole numbers, which compress to almost nothing.
STEPS_A_PIXEL = 64


def measure(photo, chosen_jobs, chosen_methods, store, output, old):
    """A record for each job and method: its scores, and the file that has its picture."""
    pixels, labels = photo.read(), photo.labels()
    sizes = {job: size for job, size in jobs.sizes(pixels).items() if job in chosen_jobs}
    scorer = cache(lambda: scores.Scorer(pixels, labels))
    version = zlib.crc32(pickle.dumps(labels) + Path(scores.__file__).read_bytes())
    peers = store / f"{photo.name}-{zlib.crc32(pixels):08x}"

    def results(method, wanted):
        made = methods.run(method, pixels, labels, [sizes[job] for job in wanted], old)
        return zip(wanted, made, strict=True) if wanted else ()

    def scored(result):
        return scorer()(result.origins) | {"plan": result.plan}

    def ours(method):
        for job, result in results(method, list(sizes)):
            path = output / "pictures" / photo.name / _file(method, job)
            _save_picture(result, path)
            yield job, path, scored(result)

    def peer(method):
        paths = {job: peers / _file(method, job) for job in sizes}
        for job, result in results(method, [job for job in sizes if not paths[job].exists()]):
            _save(result, paths[job])
        for job, path in paths.items():
            kept = path.with_suffix(f".{version:08x}.json")
            if not kept.exists():
                kept.write_text(json.dumps(scored(_load(path))))
            yield job, path, json.loads(kept.read_text())

    return [
        {"photo": photo.name, "job": job, "method": method, **found}
        | {"original": str(photo.path.resolve()), "picture": str(path.resolve())}
        for method in chosen_methods
        for job, path, found in (peer if method in methods.PEERS else ours)(method)
    ]


def _file(method, job):
    return f"{method}-{job.replace(':', 'x').rstrip('%')}.jpg"


def _save_picture(result, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(result.picture).save(path, quality=92)


def _save(result, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    whole = np.rint(result.origins.transpose(2, 0, 1) * STEPS_A_PIXEL).astype(np.int32)
    steps = np.diff(whole, prepend=np.int32(0))
    np.savez_compressed(path.with_suffix(".npz"), steps=steps, plan=result.plan)
    _save_picture(result, path)  # Last, as it marks the job as done.


def _load(path):
    with np.load(path.with_suffix(".npz")) as file:
        origins = np.dstack(file["steps"].cumsum(axis=2) / STEPS_A_PIXEL).astype(np.float32)
        return Result(None, origins, str(file["plan"]))
