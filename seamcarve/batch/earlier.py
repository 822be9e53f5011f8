"""Tell, by name and size, which pictures in a folder an earlier run wrote."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from seamcarve.base.paths import identity, stem_of
from seamcarve.batch.finding import Found
from seamcarve.batch.job import Job, Source
from seamcarve.batch.naming import Naming, suffix_is_true, unsuffixed


class Earlier(NamedTuple):
    outputs: set[str]  # Those that lie where this run would write.
    doubtful: set[object]  # Of them, the identities of those with the size, but no telling name.
    others: list[str]  # The results of other commands.


def earlier_results(jobs: Sequence[Job], unnamed: Mapping[str, Found], naming: Naming) -> Earlier:
    """`a_w400.jpg` is surely made from `a.jpg`. `a.webp` may be, or may be a picture of its own."""
    earlier = Earlier(set(), set(), [])
    if not unnamed:
        return earlier
    suspects = {identity(job.source.path): job.source for job in jobs if job.source.path in unnamed}
    by_stem = defaultdict(list)
    for job in jobs:
        stem = stem_of(job.source.path)
        by_stem[stem].append(job.source)
        for output in job.outputs:
            other = suspects.get(key := identity(output.path))
            if other is None or key == identity(job.source.path) or stem not in stem_of(other.path):
                continue
            telling = stem != stem_of(other.path)
            if job.size_of(output) in (other.size, None):
                earlier.outputs.add(other.path)
                if not (telling and output.named_after_input):
                    earlier.doubtful.add(key)
            elif output.named_after_input and _is_sibling(other, job.source):
                earlier.outputs.add(other.path)  # The user is asked what is to become of it.

    for result in suspects.values():
        found = unnamed[result.path]
        suffixed = any(
            suffix_is_true(result, source) and _is_near(found, source)
            for source in by_stem.get(unsuffixed(result.path) or "", ())
        )
        templated = by_stem.get(naming.stem_in(result, found.subfolder) or "", ())
        if result.path not in earlier.outputs and (
            suffixed or any(source is not result for source in templated)
        ):
            earlier.others.append(result.path)
    return earlier


def _is_sibling(one: Source, other: Source) -> bool:
    return os.path.splitext(one.path)[0] == os.path.splitext(other.path)[0]


def _is_near(result: Found, source: Source) -> bool:
    """Beside its source, or where `-o` with a folder in the same tree would have put it."""
    ours, theirs = (os.path.dirname(each.path).split(os.sep) for each in (result, source))
    extra = len(ours) - len(theirs) if result.subfolder else 0
    return any(ours[:at] + ours[at + max(extra, 0) :] == theirs for at in range(len(ours) + 1))
