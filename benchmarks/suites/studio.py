"""How soon a photo can be dragged in the studio, and how long each redraw then takes."""

import contextlib
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.inputs import FOLDER, LARGE, MEDIUM, picture
from tests.studio.driving import Studio, launched

RUNS = 3

# Timed inside the page, so that the driver's own delays are left out.
_STOPWATCH = """() => {
  const times = (window.times = { redraws: [] });
  const handle = document.querySelector("[role=slider][data-side=width]");
  let began;
  for (const type of ["change", "pointermove"]) {
    addEventListener(type, () => (began = performance.now()), { capture: true });
  }
  new MutationObserver(() => handle.hidden || (times.draggable ??= performance.now() - began))
    .observe(handle, { attributeFilter: ["hidden"] });
  addEventListener("pointermove", ({ buttons }) => {
    handle.getBoundingClientRect();  // Layout is part of a redraw.
    if (buttons) times.redraws.push(performance.now() - began);
  });
}"""


def run() -> list[dict[str, str]]:
    medium, large = (FOLDER / picture("Dune", size) for size in (MEDIUM, LARGE))
    with launched() as browser:
        _session(browser, medium)  # Compiles the kernels, if they are not yet stored.
        openings, redraws = zip(*(_session(browser, medium) for _ in range(RUNS)), strict=True)
        large_openings = [_session(browser, large)[0] for _ in range(RUNS)]
    twentieths = statistics.quantiles([each for drag in redraws for each in drag], n=20)
    return [
        _row("2 MP: from opening to draggable", statistics.median(openings), 1000),
        _row("2 MP: a redraw while dragging, median", twentieths[9], 16),
        _row("2 MP: a redraw while dragging, 95th percentile", twentieths[18], 16),
        _row("12 MP: from opening to draggable", statistics.median(large_openings), 2000),
    ]


def _row(measure: str, taken: float, target: int) -> dict[str, str]:
    return {
        "Measure": measure,
        "Time": f"{taken:.{int(taken < 100)}f} ms",
        "Target": f"under {target} ms" + " **MISS**" * (taken >= target),
    }


def _session(browser: Browser, photo: Path) -> tuple[float, list[float]]:
    """Milliseconds until the photo is draggable in a new studio, and for each redraw of a drag."""
    with _new_studio() as address, browser.new_context() as context:
        studio = Studio(context.new_page(), address)
        studio.page.evaluate(_STOPWATCH)
        studio.open(photo)
        with studio.holding(*((1 - step / 80, 0.5) for step in range(21))):
            times = studio.page.evaluate("times")
    return times["draggable"], times["redraws"]


@contextlib.contextmanager
def _new_studio() -> Iterator[str]:
    command = [sys.executable, "-m", "seamcarve", "studio", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
