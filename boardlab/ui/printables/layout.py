"""The parts that both games' print sheets are made of. Lengths are in millimetres."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from boardlab._base.text import Language
from boardlab.ui.markup import Child, Element, el, to_html

#: The width of the printed area, and so the side of a board on one sheet.
SIDE = 186
#: How much deeper than wide a square is.
_DEPTH = 1.5
#: A bold letter's width in a wide sans-serif font, as a share of the font size.
_LETTER = 0.62
_LINE = 1.15


def document(title: str, say: Language, pages: Iterable[Element]) -> str:
    css = (Path(__file__).parent / "printables.css").read_text("utf-8")
    head = el("head", el("meta", charset="utf-8"), el("title", title), el("style", css))
    body = el("body", el("p.hint", say("printables.hint")), pages)
    return f"<!DOCTYPE html>\n{to_html(el('html', head, body, lang=say.code))}\n"


def page(title: str, *content: Child) -> Element:
    return el("section", el("h2", title), content)


def fitted(name: str, text: str, width: float, height: float, largest: float) -> Element:
    """Text in the largest size at which it fits its box, with its words whole if they can be."""
    size = largest
    while size > 0.5:
        letters = max(1, int(width / (_LETTER * size)))
        whole = max(map(len, re.split("(?<=-)| ", text))) <= letters or size < 0.55 * largest
        if whole and len(textwrap.wrap(text, letters)) * _LINE * size <= height:
            break
        size *= 0.95
    return el(f"div.{name}", text, style=f"font-size:{size:.2f}mm")


def table(say: Language, heading: Sequence[object], rows: Iterable[Sequence[object]]) -> Element:
    head = el("thead", el("tr", [el("th", say.show(cell)) for cell in heading]))
    body = [el("tr", [el("td", say.show(cell)) for cell in row]) for row in rows]
    return el("table", head, el("tbody", body))


def card_pages(title: str, kind: str, cards: Sequence[Element], per_page: int) -> Iterator[Element]:
    for start in range(0, len(cards), per_page):
        yield page(title, el(f"div.cards.{kind}", cards[start : start + per_page]))


def ledger(say: Language, columns: Sequence[str], opening: Sequence[str], copies: int) -> Element:
    """Account slips, which save cutting out banknotes."""
    rows = [opening, *[[""] * len(columns)] * 14]
    slip = el("div", el("p", say("printables.ledger.name")), table(say, columns, rows))
    return page(say("printables.ledger.title"), el(f"div.ledgers.of{copies}", [slip] * copies))


def dice_text(sides: Sequence[int], say: Language) -> str:
    if len(set(sides)) > 1:
        return say("printables.dice.mixed", sides=list(sides))
    kind = "one" if len(sides) == 1 else "many"
    plain = "_plain" if sides[0] == 6 else ""
    return say(f"printables.dice.{kind}{plain}", count=len(sides), sides=sides[0])


class Spot(NamedTuple):
    column: int
    row: int
    width: float
    height: float
    #: The way to the next square.
    onward: str


def ring(squares: int) -> list[Spot]:
    """Places clockwise from the bottom right. A ring has an even number, and at least eight."""
    half = max(4, math.ceil(squares / 2))
    across, down = math.ceil(half / 2), half // 2
    widths, heights = _tracks(across), _tracks(down)
    spots = [
        *((across - step, down, "←") for step in range(across)),
        *((0, down - step, "↑") for step in range(down)),
        *((step, 0, "→") for step in range(across)),
        *((across, step, "↓") for step in range(down)),
    ]
    return [Spot(x, y, widths[x], heights[y], onward) for x, y, onward in spots]


def _tracks(steps: int) -> list[float]:
    depth = _DEPTH if steps > 6 else 1
    unit = SIDE / (steps - 1 + 2 * depth)
    return [unit * depth, *[unit] * (steps - 1), unit * depth]


def board_pages(
    title: str, squares: Sequence[Element], centre: Child, below: Child, say: Language, large: bool
) -> Iterator[Element]:
    """`squares` holds the content of each place of `ring`; spare places get an arrow."""
    places = ring(len(squares))
    spare = [el("div.spare", place.onward) for place in places[len(squares) :]]
    cells = [
        el("div.square", content, style=f"grid-area:{place.row + 1}/{place.column + 1}")
        for place, content in zip(places, [*squares, *spare], strict=True)
    ]
    widths, heights = _tracks(places[0].column), _tracks(places[0].row)
    rows, columns = (" ".join(f"{mm:.2f}mm" for mm in tracks) for tracks in (heights, widths))
    board = el(
        "div.board", cells, el("div.centre", centre), style=f"grid-template:{rows}/{columns}"
    )
    if not large:
        yield page(title, board, below)
        return
    for number, corner in enumerate(("0 0", "100% 0", "0 100%", "100% 100%"), 1):
        doubled = el("div", board, style=f"transform:scale(2);transform-origin:{corner}")
        yield page(
            say("printables.quarter", title=title, number=number), el("div.quarter", doubled)
        )
    yield page(title, below)
