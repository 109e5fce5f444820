"""The First Flat board in SVG: squares, arrows, the jackpot, and where a roll may lead."""

import math
from collections.abc import Iterator
from itertools import pairwise

from boardlab._base.text import Language
from boardlab.engine.steps import Event
from boardlab.firstflat.board import Board, Square
from boardlab.firstflat.names import START
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.screens.common import AtTable, text
from boardlab.ui.markup import Element, el
from boardlab.ui.table.icons import ICONS
from boardlab.ui.table.ring import HEIGHT, WIDTH, Box, Cell, Ring, caption, icon, way_to

#: By kind of square: its icon and its tint.
_LOOKS = {
    "start": ("start", "#21a356"),
    "work": ("work", "#f5921e"),
    "health": ("health", "#e0322f"),
    "work_or_health": ("work", "#e0322f"),
    "study": ("study", "#2b8cce"),
    "career": ("career", "#2559b8"),
    "shop": ("shop", "#dd55a5"),
    "auction": ("auction", "#dd55a5"),
    "station": ("railway", "#8a8f98"),
    "airport": ("plane", "#8a8f98"),
    "luck": ("luck", "#7b68ee"),
    "lottery": ("lottery", "#7b68ee"),
    "bank": ("bank", "#c9b400"),
    "interest": ("interest", "#c9b400"),
    "housing_interest": ("home", "#c9b400"),
}
#: Arrows run in lanes along the inner edge of the squares.
_LANE, _LANES = 11, 3


def printed(board: Board, rules: Rules, say: Language, ring: Ring) -> Iterator[Element]:
    yield Box(0, 0, WIDTH, HEIGHT).rect("bl-felt.bl-warm")
    for square, cell in zip(board.squares, ring.cells, strict=True):
        yield el("g", _square(say, square, cell))
    yield from _arrows(board, ring)


def zones(cell: Cell) -> tuple[Box, Box]:
    """A square's picture, on which tokens stand, and its name."""
    room = cell.box if cell.corner else cell.box.cut(cell.inner, 28)[1]
    if room.y + room.height == HEIGHT:
        room = room.cut("bottom", 18)[1]  # A heat map's figure stands there.
    high = min(room.height, 130)
    return Box(room.x, room.centre[1] - high / 2, room.width, high).cut("top", high * 0.46)


def _square(say: Language, square: Square, cell: Cell) -> Iterator[Element]:
    box, (picture, words) = cell.box, zones(cell)
    yield box.rect("bl-cell")
    if square.kind in _LOOKS:
        name, tint = _LOOKS[square.kind]
        yield box.rect("bl-tint", fill=tint)
        yield icon(ICONS[name], picture)
    guessed = "*" if "kind" in square.reconstructed else ""
    name = say.show(square.label) + guessed
    yield caption(name, words, 18, "bl-strong" if cell.corner else "")
    yield caption(
        str(square.number),
        Box(picture.x + 1, picture.y + 3, min(32, picture.width), 22),
        17,
        "bl-strong",
    )


def _arrows(board: Board, ring: Ring) -> Iterator[Element]:
    size = len(ring.cells)
    arrows = []
    for square in board.squares:
        for target in (*square.arrows, *square.minister_arrows):
            ahead = (target - square.number) % size
            steps = ahead if 2 * ahead <= size else ahead - size
            cells = [square.number - START, *way_to(target - START, steps, size)]
            style = "bl-minister" if target not in square.arrows else ""
            if not style and "arrows" in square.reconstructed:
                style = "bl-guessed"
            arrows.append((cells, style))
    taken: list[set[frozenset[int]]] = [set() for _ in range(_LANES)]
    for cells, style in sorted(arrows, key=lambda arrow: len(arrow[0])):
        borders = {frozenset(pair) for pair in pairwise(cells)}
        lane = min(range(_LANES), key=lambda lane: len(taken[lane] & borders))
        taken[lane] |= borders
        yield _arrow([_lane_point(ring, ring.cells[cell], lane) for cell in cells], style)


def _lane_point(ring: Ring, cell: Cell, lane: int) -> tuple[float, float]:
    """The point nearest to a square's centre on a frame that runs just outside the middle."""
    x, y, width, height = ring.middle
    out = _LANE * (lane + 1)
    across, down = cell.box.centre
    return min(max(across, x - out), x + width + out), min(max(down, y - out), y + height + out)


def _arrow(points: list[tuple[float, float]], style: str) -> Element:
    (last_x, last_y), (x, y) = points[-2:]
    angle = math.degrees(math.atan2(y - last_y, x - last_x))
    line = " ".join(f"{across:.0f},{down:.0f}" for across, down in points)
    return el(
        f"g.bl-arrow.{style}",
        el("polyline", points=line),
        el("circle", cx=points[0][0], cy=points[0][1], r=5),
        el("path", d="M4 0-13-8v16z", transform=f"translate({x:.0f} {y:.0f}) rotate({angle:.0f})"),
    )


def marks(table: AtTable, ring: Ring) -> Iterator[Element]:
    game = table.game
    for square, cell in zip(game.board.squares, ring.cells, strict=True):
        if square.kind == "lottery":
            x, y, width, _ = cell.box.cut("top" if cell.outer == "top" else "bottom", 26)[0]
            tag = Box(x + 3, y + 1, width - 6, 24)
            pot = text(table, "pot", amount=table.money(game.view.jackpot))
            yield el("g", tag.rect("bl-pill", rx=12), caption(pot, tag, 16, "bl-pill-text"))


def spotlight(table: AtTable) -> list[int]:
    decision = table.game.decision
    routes = decision.about.routes if decision and decision.kind == "move" else ()
    return [number - START for number in routes]


def route(table: AtTable, event: Event) -> list[int]:
    if event.square is None or event.kind not in ("move", "arrow"):
        return []
    steps = event.amount if event.kind == "move" and event.amount else 1
    return way_to(event.square - START, steps, len(table.game.board.squares))
