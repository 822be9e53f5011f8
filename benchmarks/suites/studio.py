"""How soon the studio and the review show a photo, and how long it then takes to follow a hand."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, picture
from tests.studio.driving import Review, Studio, launched

RUNS = 3

# Timed inside the page, so that the driver's own delays are left out.
_STOPWATCH = """() => {
  const times = (window.times = { redraws: [], drafts: [] });
  const handle = document.querySelector("[role=slider][data-side=width]");
  const picture = document.getElementById("picture");
  let began;
  for (const type of ["change", "pointermove"]) {
    addEventListener(type, () => (began = performance.now()), { capture: true });
  }
  new MutationObserver(() => handle.hidden || (times.draggable ??= performance.now() - began))
    .observe(handle, { attributeFilter: ["hidden"] });
  new MutationObserver(() => times.drafts.push(performance.now() - began))
    .observe(picture, { attributeFilter: ["width"] });
  // After the page's own listener, which it adds at the press.
  addEventListener("pointerdown", () => {
    times.drafts = [];
    addEventListener("pointermove", () => {
      handle.getBoundingClientRect();  // Layout is part of a redraw.
      times.redraws.push(performance.now() - began);
    });
  });
}"""

# From letting go until the top row's shapes have all been drawn anew.
_REDRAWS = """() => {
  window.redraws = [];
  let began;
  addEventListener("pointerup", () => (began = performance.now()), { capture: true });
  const last = document.querySelector("#rows li .shape:last-child canvas");
  new MutationObserver(() => {
    if (began) redraws.push(performance.now() - began);
    began = null;
  }).observe(last, { attributeFilter: ["width"] });
}"""
_FIRST_SCREEN = """() => {
  const rows = [...document.querySelectorAll("#rows li")];
  const bottom = document.getElementById("scroller").getBoundingClientRect().bottom;
  const seen = rows.filter((row) => row.getBoundingClientRect().top < bottom);
  return seen.length && seen.every((row) => !row.querySelector("[data-shows=earlier]"));
}"""


def run() -> list[dict[str, str]]:
    medium, large = (FOLDER / picture("Dune", size) for size in (MEDIUM, LARGE))
    with launched() as browser:
        _session(browser, medium, "Auto")  # Compiles the kernels, if they are not yet stored.
        auto, carve, big = (
            [_session(browser, *job) for _ in range(RUNS)]
            for job in ((medium, "Auto"), (medium, "Carve"), (large, "Auto"))
        )
        firsts, redraws = (
            [np.median([measure(browser, photo) for _ in range(RUNS)]) for photo in (medium, large)]
            for measure in (_first_screen, _redraw)
        )
        few, many = (_memory(browser, medium, count) for count in (100, 1000))
    return [
        _row("2 MP: from opening to draggable", _median(auto, "draggable"), 1000),
        _row("12 MP: from opening to draggable", _median(big, "draggable"), 2000),
        _row("2 MP: from a move to the edge's redraw", _median(auto, "redraws"), 16),
        _row("2 MP: from a move to auto's picture", _median(auto, "drafts"), 50),
        _row("2 MP: from a move to carve's picture", _median(carve, "drafts"), 50),
        _row("12 MP: from a move to auto's picture", _median(big, "drafts"), 50),
        _row("Review, 1,000 of 2 MP: from the command to the first screen", firsts[0], 2000),
        _row("Review, 1,000 of 12 MP: from the command to the first screen", firsts[1], 2000),
        _row("Review, 2 MP: from a click to both shapes", redraws[0], 300),
        _row("Review, 12 MP: from a click to both shapes", redraws[1], 300),
        *(
            _row(
                f"Review, the {part}: with 1,000 ({at_100:.0f} MB with 100)",
                at_1000,
                round(1.2 * at_100),
                "MB",
            )
            for part, at_100, at_1000 in zip(("server", "page"), few, many, strict=True)
        ),
    ]


def _median(sessions: list[dict[str, Any]], measure: str) -> float:
    return float(np.median(np.hstack([times[measure] for times in sessions])))


def _row(measure: str, taken: float, target: int, unit: str = "ms") -> dict[str, str]:
    return {
        "Measure": measure,
        "Result": f"{taken:.{int(taken < 100)}f} {unit}",
        "Target": f"under {target} {unit}" + " **MISS**" * (taken >= target),
    }


def _session(browser: Browser, photo: Path, method: str) -> dict[str, Any]:
    """Milliseconds until the photo is draggable in a new studio, and for each move of a drag."""
    with _new_studio() as (address, _), browser.new_context() as context:
        studio = Studio(context.new_page(), address)
        studio.page.evaluate(_STOPWATCH)
        studio.open(photo)
        studio.choose(method, "Method")
        places = [studio.point(1 - step / 80, 0.5) for step in range(1, 21)]
        with studio.holding((1, 0.5)):
            for count, place in enumerate(places, 1):
                studio.page.mouse.move(*place)
                studio.page.wait_for_function(f"() => times.drafts.length >= {count}")
            return studio.page.evaluate("times")


def _first_screen(browser: Browser, photo: Path) -> float:
    with _album(photo, 1000) as words, browser.new_context() as context:
        page, began = context.new_page(), time.perf_counter()
        with _new_studio(*words) as (address, _):
            page.goto(address)
            page.wait_for_function(_FIRST_SCREEN)
            return 1000 * (time.perf_counter() - began)


def _redraw(browser: Browser, photo: Path) -> float:
    """While the other photos' risks are being measured. Links to one file would share a focus."""
    with (
        _album(photo, 50, shutil.copy) as words,
        _new_studio(*words) as (address, _),
        browser.new_context() as context,
    ):
        review = Review(context.new_page(), address)
        review.page.mouse.move(*review.point(0.5, 0.5))
        review.settle()
        review.page.evaluate(_REDRAWS)
        for step in range(1, 8):
            review.drag((step / 8, 0.5))
        return float(np.median(review.page.evaluate("redraws")))


def _memory(browser: Browser, photo: Path, count: int) -> tuple[float, float]:
    """Megabytes of the server and of the page, after a look at every photo."""
    with (
        _album(photo, count) as words,
        _new_studio(*words) as (address, server),
        browser.new_context() as context,
    ):
        review = Review(context.new_page(), address)
        review.keys(*["ArrowDown"] * count)
        processes = psutil.Process().children(recursive=True)
        pages = [each for each in processes if "--type=renderer" in " ".join(each.cmdline())]
        return server.memory_info().rss / 1e6, max(each.memory_info().rss for each in pages) / 1e6


@contextlib.contextmanager
def _album(photo: Path, count: int, copy: Any = os.link) -> Iterator[list[str]]:
    """The words that review a folder of this many."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        for number in range(count):
            copy(photo, Path(folder, f"{number}.jpg"))
        yield [folder, "--aspect", "1:1,9:16"]


@contextlib.contextmanager
def _new_studio(*words: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "seamcarve", "studio", *words, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip(), psutil.Process(process.pid)
        finally:
            process.terminate()
