"""The parts that both games' print sheets are made of. Lengths are in millimetres."""

import html
import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from boardlab._base.text import Language

#: The width of the printed area, and so the side of a board on one sheet.
SIDE = 186
#: How much deeper than wide a square is.
_DEPTH = 1.5
#: A bold letter's width in a wide sans-serif font, as a share of the font size.
_LETTER = 0.62
_LINE = 1.15


class Html(str):
    """Markup. Any other string is escaped on its way into a page."""


def tag(name: str, *children: object, style: str = "") -> Html:
    """`name` may carry classes, as in "div.card". Children are text, markup or lists of them."""
    element, *classes = name.split(".")
    given = {"class": " ".join(classes), "style": style}
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in given.items() if value)
    return Html(f"<{element}{attributes}>{_markup(children)}</{element}>")


def _markup(child: object) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Html) else html.escape(child)
    return "".join(map(_markup, child)) if isinstance(child, Iterable) else ""


def document(title: str, say: Language, pages: Iterable[Html]) -> str:
    css = (Path(__file__).parent / "printables.css").read_text("utf-8")
    head = tag("head", Html('<meta charset="utf-8">'), tag("title", title), tag("style", Html(css)))
    body = tag("body", tag("p.hint", say("printables.hint")), pages)
    return f'<!DOCTYPE html>\n<html lang="{say.code}">{head}{body}</html>\n'


def page(title: str, *content: object) -> Html:
    return tag("section", tag("h2", title), content)


def fitted(name: str, text: str, width: float, height: float, largest: float) -> Html:
    """Text in the largest size at which it fits its box, with its words whole if they can be."""
    size = largest
    while size > 0.5:
        letters = max(1, int(width / (_LETTER * size)))
        whole = max(map(len, re.split("(?<=-)| ", text))) <= letters or size < 0.55 * largest
        if whole and len(textwrap.wrap(text, letters)) * _LINE * size <= height:
            break
        size *= 0.95
    return tag(f"div.{name}", text, style=f"font-size:{size:.2f}mm")


def table(say: Language, heading: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    head = tag("thead", tag("tr", [tag("th", say.show(cell)) for cell in heading]))
    body = [tag("tr", [tag("td", say.show(cell)) for cell in row]) for row in rows]
    return tag("table", head, tag("tbody", body))


def card_pages(title: str, kind: str, cards: Sequence[Html], per_page: int) -> Iterator[Html]:
    for start in range(0, len(cards), per_page):
        yield page(title, tag(f"div.cards.{kind}", cards[start : start + per_page]))


def ledger(say: Language, columns: Sequence[str], opening: Sequence[str], copies: int) -> Html:
    """Account slips, which save cutting out banknotes."""
    rows = [opening, *[[""] * len(columns)] * 14]
    slip = tag("div", tag("p", say("printables.ledger.name")), table(say, columns, rows))
    return page(say("printables.ledger.title"), tag(f"div.ledgers.of{copies}", [slip] * copies))


def dice_text(sides: Sequence[int], say: Language) -> str:
    if len(set(sides)) > 1:
        return say("printables.dice.mixed", sides=list(sides))
    kind = "one" if len(sides) == 1 else "many"
    plain = "_plain" if sides[0] == 6 else ""
    return say(f"printables.dice.{kind}{plain}", count=len(sides), sides=sides[0])


class Place(NamedTuple):
    column: int
    row: int
    width: float
    height: float
    #: The way to the next square.
    onward: str


def ring(squares: int) -> list[Place]:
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
    return [Place(x, y, widths[x], heights[y], onward) for x, y, onward in spots]


def _tracks(steps: int) -> list[float]:
    depth = _DEPTH if steps > 6 else 1
    unit = SIDE / (steps - 1 + 2 * depth)
    return [unit * depth, *[unit] * (steps - 1), unit * depth]


def board_pages(
    title: str, squares: Sequence[Html], centre: object, below: object, say: Language, large: bool
) -> Iterator[Html]:
    """`squares` holds the content of each place of `ring`; spare places get an arrow."""
    places = ring(len(squares))
    spare = [tag("div.spare", place.onward) for place in places[len(squares) :]]
    cells = [
        tag("div.square", content, style=f"grid-area:{place.row + 1}/{place.column + 1}")
        for place, content in zip(places, [*squares, *spare], strict=True)
    ]
    widths, heights = _tracks(places[0].column), _tracks(places[0].row)
    rows, columns = (" ".join(f"{mm:.2f}mm" for mm in tracks) for tracks in (heights, widths))
    board = tag(
        "div.board", cells, tag("div.centre", centre), style=f"grid-template:{rows}/{columns}"
    )
    if not large:
        yield page(title, board, below)
        return
    for number, corner in enumerate(("0 0", "100% 0", "0 100%", "100% 100%"), 1):
        doubled = tag("div", board, style=f"transform:scale(2);transform-origin:{corner}")
        yield page(
            say("printables.quarter", title=title, number=number), tag("div.quarter", doubled)
        )
    yield page(title, below)
