"""The search on a tiny picture, a cell at a time, with its numbers and backpointers."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from seamcarve.base.errors import LimitError
from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array, along
from seamcarve.seams.energy import energies
from seamcarve.seams.search import first_search
from seamcarve.views.colours import REMOVED, heat, levels
from seamcarve.views.viewed import shown

LONGEST_SIDE = 12
_PITCH, _CELL, _MARGIN, _TOP = 68, 46, 24, 44
_PAPER, _INK, _BLANK, _ARROW = (255, 255, 255), (30, 30, 30), (236, 236, 236), (130, 130, 130)


def animate_table(canvas: Canvas, options: Options) -> list[Array]:
    """RGB frames: the table filling in, then the trace back. Numbers are in grey levels."""
    width, height = canvas.size
    if max(width, height) > LONGEST_SIDE:
        raise LimitError(
            f"the picture is {width}x{height}, and the trellis view has room for the numbers of "
            f"{LONGEST_SIDE}x{LONGEST_SIDE}. Crop or scale it first."
        )
    search = first_search(canvas, options)
    costs, pointers = search.table()
    colours = heat(levels(costs, costs.max(where=np.isfinite(costs), initial=0)))
    pixels, energy = (
        along(each, options.axis) for each in (shown(canvas), energies(canvas, options))
    )
    board = _Board(width, height, options.axis)
    for cell in np.ndindex(costs.shape):
        board.box(0, cell, tuple(pixels[cell].tolist()), energy.item(cell))
        board.box(1, cell, _BLANK, None)
    frames = [board.frame("Each pixel has an energy.")]
    adding = "Add it to the cheapest way in, and point back."
    if options.energy == "forward" or options.rigidity:
        adding = "Add it to the cheapest way in. Diagonals cost extra."
    for row, column in np.ndindex(costs.shape):
        board.box(1, (row, column), tuple(colours[row, column].tolist()), costs.item(row, column))
        if row and np.isfinite(costs[row, column]):
            board.arrow((row, column), int(pointers[row, column]), _ARROW)
        frames.append(board.frame(adding))
    for row, column in reversed(list(enumerate(search.seams[0].tolist()))):
        board.ring((row, column))
        if row:
            board.arrow((row, column), int(pointers[row, column]), REMOVED)
        frames.append(board.frame("Follow the pointers from the cheapest end."))
    return frames


class _Board:
    """Two grids side by side. Cells are given as the search sees them, and drawn upright."""

    def __init__(self, width: int, height: int, axis: int) -> None:
        self._axis, self._panel = axis, max(width, 3) * _PITCH + _MARGIN
        size = 2 * self._panel + _MARGIN, _TOP + height * _PITCH + _MARGIN
        self._image = Image.new("RGB", size, _PAPER)
        self._pen, self._font = ImageDraw.Draw(self._image), ImageFont.load_default(16)
        for panel, title in enumerate(("Energy", "Cheapest cost so far")):
            self._pen.text((_MARGIN + panel * self._panel, 14), title, _INK, self._font)

    def _centre(self, panel: int, cell: tuple[int, ...]) -> Array:
        corner = _MARGIN + panel * self._panel, _TOP
        place: Array = np.array(cell[::-1] if self._axis else cell) * _PITCH + corner
        return place + _CELL // 2

    def _square(self, panel: int, cell: tuple[int, ...], half: int) -> list[int]:
        x, y = self._centre(panel, cell).tolist()
        return [x - half, y - half, x + half, y + half]

    def box(
        self, panel: int, cell: tuple[int, ...], fill: tuple[int, ...], value: float | None
    ) -> None:
        self._pen.rounded_rectangle(self._square(panel, cell, _CELL // 2), 6, fill, _ARROW)
        if value is not None:
            ink = _INK if fill[0] + 3 * fill[1] > 540 else _PAPER
            text = f"{value * 255:.0f}"
            self._pen.text(self._centre(panel, cell).tolist(), text, ink, self._font, "mm")

    def ring(self, cell: tuple[int, int]) -> None:
        for panel in (0, 1):
            self._pen.rounded_rectangle(
                self._square(panel, cell, _CELL // 2 + 2), 8, None, REMOVED, 4
            )

    def arrow(self, cell: tuple[int, int], pointer: int, colour: tuple[int, int, int]) -> None:
        start = self._centre(1, cell)
        way = (self._centre(1, (cell[0] - 1, cell[1] + pointer)) - start) / _PITCH
        tail, tip = start + way * (_CELL // 2 + 1), start + way * (_PITCH - _CELL // 2 - 1)
        way /= np.hypot(*way)
        neck, barb = tip - 8 * way, 4.5 * way[::-1] * (1, -1)
        self._pen.line([*tail, *neck], colour, 2)
        self._pen.polygon([*tip, *(neck + barb), *(neck - barb)], colour)

    def frame(self, caption: str) -> Array:
        image = self._image.copy()
        ImageDraw.Draw(image).text((_MARGIN, image.height - 34), caption, _INK, self._font)
        return np.array(image)
