"""The Monopoly board in SVG: what is printed on it, and what play puts on it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardlab._base.text import Language
from boardlab.engine.steps import Event
from boardlab.monopoly.board import HOTEL, Board
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.screens.common import AtTable, Paint, paint, text
from boardlab.plots.theme import PLAYERS
from boardlab.ui.markup import Element, el
from boardlab.ui.table import pieces
from boardlab.ui.table.icons import ICONS
from boardlab.ui.table.ring import HEIGHT, THIN, WIDTH, Box, Cell, Ring, caption, icon, way_to

_TINTS = {
    "start": "#21a356",
    "chance": "var(--bl-chance)",
    "chest": "var(--bl-chest)",
    "jail": "#8a8f98",
    "go_to_jail": "#e0322f",
    "parking": "#7b68ee",
}
#: The heights of the buildings in the skyline behind the controls, as shares of its own.
_SKYLINE = (0.3, 0.55, 0.4, 0.9, 0.5, 0.35, 0.7, 1.0, 0.45, 0.6, 0.3, 0.8, 0.5, 0.65, 0.35)
_BAND, _STRIP, _FONT = 25, 22, 16


def printed(board: Board, rules: Rules, say: Language, ring: Ring) -> Iterator[Element]:
    salary = board.salary if rules.salary is None else rules.salary
    yield Box(0, 0, WIDTH, HEIGHT).rect("bl-felt")
    x, y, width, height = ring.middle
    wide = width / len(_SKYLINE)
    for place, share in enumerate(_SKYLINE):
        high = share * height * 0.36
        yield Box(x + place * wide, y + height - high, wide - 3, high).rect("bl-skyline")
    for square, cell in enumerate(ring.cells):
        yield el("g", _square(board, salary, say, square, cell))


class Zones(NamedTuple):
    """The parts of a square. Tokens stand on its picture, which a lot leaves empty."""

    band: Box
    price: Box
    picture: Box
    name: Box


def zones(board: Board, index: int, cell: Cell) -> Zones:
    band, rest = cell.box.cut(cell.inner, _BAND if paint(board, index) else 0)
    price, above = _price_strip(cell, rest)
    square = board.squares[index]
    if (square.price or square.amount or not index) and min(cell.box[2:]) >= THIN:
        rest = above
    flat = rest.width > 1.5 * rest.height
    room = min(40, rest.width / 3) if flat else min(rest.height * 0.45, rest.width)
    return Zones(band, price, *rest.cut("left" if flat else "top", room))


def _square(board: Board, salary: int, say: Language, index: int, cell: Cell) -> Iterator[Element]:
    square, (band, price, picture, name) = board.squares[index], zones(board, index, cell)
    yield cell.box.rect("bl-cell")
    if square.kind in _TINTS:
        yield cell.box.rect("bl-tint", style=f"fill:{_TINTS[square.kind]}")
    if group := paint(board, index):
        yield band.rect("bl-band", fill=group.colour)
        yield caption(group.letter, band, 15, "bl-on-light" if group.is_light else "bl-on-dark")
        yield icon(ICONS["lot"], picture, "bl-icon.bl-ghost")
    figure = square.price or -square.amount or (salary if not index else 0)
    if figure and min(cell.box.width, cell.box.height) >= THIN:
        money = say.money(figure, board.currency)
        yield caption(money if index else f"+{money}", price, 14.5, "bl-faint")
    if square.kind in ICONS and not group:
        yield icon(ICONS[square.kind], picture)
    size = _FONT * min(1.6, max(1, min(cell.box.width, cell.box.height) / 105))
    yield caption(say.show(square.label), name, size, "bl-strong" if cell.corner else "")


def marks(table: AtTable, ring: Ring) -> Iterator[Element]:
    game = table.game
    state = game.view.state
    for deed in game.board.deeds:
        owner, group, holding = state.owner[deed], paint(game.board, deed), None
        if owner is not None:
            words = text(table, "mortgaged") if state.mortgaged[deed] else table.name(owner)
            cell, level = ring.cells[deed], state.level[deed]
            holding = _holding(cell, group, owner, words, state.mortgaged[deed], level)
        # One group for every deed, owned or not, so that a purchase changes only its own.
        yield el("g", holding, data_deed=deed)
    if state.pot and "parking" in game.board.kinds:
        strip, _ = ring.cells[game.board.kinds.index("parking")].box.cut("bottom", _STRIP)
        yield el(
            "g", strip.rect("bl-pill"), caption(table.money(state.pot), strip, 16, "bl-pill-text")
        )


def marked(table: AtTable) -> object:
    state = table.game.view.state
    return tuple(state.owner), tuple(state.level), tuple(state.mortgaged), state.pot


def spotlight(table: AtTable) -> list[int]:
    decision = table.game.decision
    return [decision.square] if decision and decision.square is not None else []


# Kept, so that a click on a full board takes no longer than on an empty one.
@lru_cache(maxsize=512)
def _holding(
    cell: Cell, group: Paint | None, owner: int, words: str, mortgaged: bool, level: int
) -> Element:
    """The owner's name tag lies over the price. A mortgage fades the square and darkens the tag."""
    band, rest = cell.box.cut(cell.inner, _BAND if group else 0)
    x, y, width, height = _price_strip(cell, rest)[0]
    tag = Box(x + 1.5, y + 1, width - 3, height - 2)
    mark, room = tag.cut("left", min(19, tag.width / 2))
    place = f"translate({x + 12.5:.1f} {mark.centre[1]:.1f})"
    if mortgaged:
        return el(
            "g",
            cell.box.rect("bl-mortgaged"),
            tag.rect("bl-pill", rx=10),
            el("g", pieces.token(owner), transform=f"{place} scale(0.55)"),
            caption(words, room, 13, "bl-pill-text"),
        )
    ink = "bl-on-light" if Paint(PLAYERS[owner], "").is_light else "bl-on-dark"
    return el(
        "g",
        tag.rect(fill=PLAYERS[owner], rx=10),
        pieces.emblem(owner, transform=f"{place} scale(0.66)"),
        caption(words[: max(1, int(room.width // 8))], room, 14, f"{ink}.bl-strong"),
        # Buildings hide the group's letter.
        band.rect("bl-band", fill=group.colour) if group and level else None,
        _buildings(level, band),
    )


def _price_strip(cell: Cell, room: Box) -> tuple[Box, Box]:
    return room.cut("top" if cell.outer == "top" else "bottom", _STRIP)


def _buildings(level: int, band: Box) -> Iterator[Element]:
    x, y = band.centre
    upright = band.height > band.width
    if level == HOTEL:
        shape = "M-11 19V-10L0-20 11-10V19z" if upright else "M-21 10V-4L0-12 21-4V10z"
        yield el("path.bl-hotel", d=shape, transform=f"translate({x:.1f} {y:.1f})")
        yield caption("H", Box(x - 12, y - 9, 24, 22), 16, "bl-on-dark.bl-strong")
        return
    gap = min(19, max(band.width, band.height) / 4)
    for house in range(level):
        along = (house - (level - 1) / 2) * gap
        across, down = (0, along) if upright else (along, 0)
        place = f"translate({x + across:.1f} {y + down:.1f})"
        yield el("path.bl-house", d="M-8 8V-2L0-9 8-2V8z", transform=place)


def route(table: AtTable, event: Event) -> list[int]:
    if event.square is None or event.kind not in ("move", "jailed"):
        return []
    return way_to(event.square, event.amount or 1, len(table.game.board.squares))
