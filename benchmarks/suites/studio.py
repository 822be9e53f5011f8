"""How soon a photo can be dragged in the studio, and how long its picture then takes to follow."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, picture
from tests.studio.driving import Studio, launched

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


def run() -> list[dict[str, str]]:
    medium, large = (FOLDER / picture("Dune", size) for size in (MEDIUM, LARGE))
    with launched() as browser:
        _session(browser, medium, "Auto")  # Compiles the kernels, if they are not yet stored.
        auto, carve, big = (
            [_session(browser, *job) for _ in range(RUNS)]
            for job in ((medium, "Auto"), (medium, "Carve"), (large, "Auto"))
        )
    return [
        _row("2 MP: from opening to draggable", _median(auto, "draggable"), 1000),
        _row("12 MP: from opening to draggable", _median(big, "draggable"), 2000),
        _row("2 MP: from a move to the edge's redraw", _median(auto, "redraws"), 16),
        _row("2 MP: from a move to auto's picture", _median(auto, "drafts"), 50),
        _row("2 MP: from a move to carve's picture", _median(carve, "drafts"), 50),
        _row("12 MP: from a move to auto's picture", _median(big, "drafts"), 50),
    ]


def _median(sessions: list[dict[str, Any]], measure: str) -> float:
    return float(np.median(np.hstack([times[measure] for times in sessions])))


def _row(measure: str, taken: float, target: int) -> dict[str, str]:
    return {
        "Measure": measure,
        "Time": f"{taken:.{int(taken < 100)}f} ms",
        "Target": f"under {target} ms" + " **MISS**" * (taken >= target),
    }


def _session(browser: Browser, photo: Path, method: str) -> dict[str, Any]:
    """Milliseconds until the photo is draggable in a new studio, and for each move of a drag."""
    with _new_studio() as address, browser.new_context() as context:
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


@contextlib.contextmanager
def _new_studio() -> Iterator[str]:
    command = [sys.executable, "-m", "seamcarve", "studio", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
