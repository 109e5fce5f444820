"""Games, positions and heat maps, drawn as the table draws them."""

import copy
import math
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, language
from boardlab._base.files import FilePath
from boardlab._base.text import Language, Phrase
from boardlab._games import game_type, games_with
from boardlab.engine.game import Game
from boardlab.engine.journal import Journal
from boardlab.engine.saves import raw
from boardlab.engine.tables.live import LiveTable
from boardlab.engine.timeline import Timeline, nobody
from boardlab.plots.svg.shapes import Picture
from boardlab.ui.editor.workshop import workshop_of
from boardlab.ui.markup import Child, Element, el, flat
from boardlab.ui.pictures.styling import styled
from boardlab.ui.screen import STATIC, Viewer
from boardlab.ui.table import pieces, scene, terms
from boardlab.ui.table.looks import AnyTable, Looks, looks_of
from boardlab.ui.table.ring import HEIGHT, WIDTH, Box, caption
from boardlab.ui.table.screen import SHEETS
from boardlab.ui.table.shared import SharedGame
from boardlab.ui.table.state import TableState

#: A board of 1,000 units is shown 680 pixels wide, as a chart is.
_SCALE = 0.68
_ROW = 46


def heat_map(
    game: str = "monopoly",
    values: Any = None,
    *,
    board: FilePath | object | None = None,
    title: str | None = None,
    lang: str = "en",
) -> Picture:
    """Return a picture of the board of "monopoly" or "firstflat", with a number on each square.

    values: a table of `landing`, or any numbers by the squares' numbers or names. By default it is
        the long-run share of rolls that end on each square.
    """
    say, spec = language(lang), game_type(game).SPEC
    found, rules = spec.board_and_rules(board, None)
    looks = looks_of(spec)
    if looks.ring is None:
        raise BadInput(Phrase("engine.input.no_boards", game=spec.name))
    ring, workshop = looks.ring.layout(found), workshop_of(spec.name)
    if values is None:
        numbers = dict(enumerate(workshop.heat(found, workshop.HABITS[0]).shares))
        title = say("pictures.long_run") if title is None else title
    else:
        numbers = _by_place(values, found, looks.ring.other_rows(found), workshop.FIRST)
    x, y, width, _ = ring.middle.cut("top", 150)[1]
    drawing = [
        looks.ring.drawing(found, rules, say, ring),
        ring.shade(_strengths(numbers, len(ring.cells)), _labels(numbers, say)),
        caption(say.show(found.name), Box(x, y, width, 60), 40, "bl-strong"),
        caption(str(title or ""), Box(x + 40, y + 70, width - 80, 110), 28),
    ]
    return _picture(drawing, looks, HEIGHT, str(title or say.show(found.name)))


def _by_place(values: Any, board: Any, rows: Mapping[object, int], first: int) -> dict[int, Any]:
    if not hasattr(values, "items"):
        raise BadInput(Phrase("pictures.values", got=brief_repr(values)))
    numbers: dict[int, Any] = {}
    for square, value in values.items():
        if not isinstance(value, Real) or not math.isfinite(value):
            raise BadInput(Phrase("pictures.values", got=brief_repr({square: value})))
        if value:
            place = rows[square] if square in rows else board.square_names.number(square) - first
            number = int(value) if isinstance(value, Integral) else float(value)
            numbers[place] = numbers.get(place, 0) + number
    return numbers


def _strengths(numbers: Mapping[int, Any], squares: int) -> dict[int, float]:
    """Returns each square's tint, from 0 to 1. Numbers that differ only by rounding look alike."""
    # The jail is so far ahead of the other squares that a scale up to it would hide them.
    low, high = np.quantile([numbers.get(at, 0) for at in range(squares)], [0.1, 0.95])
    if math.isclose(low, high):
        low, high = min([0, *numbers.values()]), max([1e-9, *numbers.values()])
    return {at: min(1, max(0, (n - low) / (high - low))) for at, n in numbers.items()}


def _labels(numbers: Mapping[int, Any], say: Language) -> dict[int, str]:
    """Fractions of 1 are shown as percentages, and any other numbers with three digits or more."""
    if all(isinstance(n, float) and 0 <= n <= 1 + 1e-9 for n in numbers.values()):
        return {at: say.percent(share, 2) for at, share in numbers.items()}
    most = max(map(abs, numbers.values()))
    are_whole = all(n == int(n) for n in numbers.values())
    decimals = 0 if are_whole else max(0, 2 - math.floor(math.log10(most)))
    return {at: say.number(number, decimals) for at, number in numbers.items()}


def picture_of(thing: Any, lang: str = "en") -> Picture | None:
    """Returns the picture of a game, of a game's `view` or of a board, and None for all else."""
    if isinstance(thing, Game):
        return _game_picture(thing, lang)
    for name in games_with("editor"):
        kind = game_type(name)
        if isinstance(thing, kind.SPEC.board_type):
            with suppress(BadInput):
                return heat_map(name, board=thing, lang=lang)
            return heat_map(name, {}, board=thing, lang=lang)  # Its chain is too large.
        if isinstance(getattr(thing, "state", None), kind.SPEC.state_type):
            return _game_picture(_game_at(kind, thing, language(lang)), lang)
    return None


def svg_of(thing: object) -> str | None:
    picture = picture_of(thing)
    return picture.svg if picture else None


def _game_at(kind: type[Game[Any]], view: Any, say: Language) -> Game[Any]:
    """Returns a game that stands in the view's position, and is only to be looked at."""
    state = copy.deepcopy(view.state)
    names = [say("position.player", number=seat + 1) for seat in range(len(state.cash))]
    settings = kind.SPEC.settings(names, view.board, view.rules)
    timeline = Timeline(settings, raw(state))
    timeline.referee = settings.referee(state, LiveTable(settings, state.turn, [], [], nobody))
    return kind.from_journal(Journal(timeline, False))


def _game_picture(game: Game[Any], lang: str) -> Picture:
    # A table watches its game and runs its clock, so this one gets a copy.
    shared = SharedGame(game.from_journal(Journal(game.journal.fork(), game.paced)))
    return table_picture(TableState(shared, Viewer(lang=language(lang).code)), looks_of(game.SPEC))


def table_picture(table: AnyTable, looks: Looks, overlay: Child = None) -> Picture:
    """Returns the board with its tokens, and each player's standing in place of the controls."""
    game, say = table.game, table.say
    title = terms.title(type(game), say)
    if looks.ring:
        ring = looks.ring.layout(game.board)
        drawing = [
            looks.ring.drawing(game.board, game.rules, say, ring),
            looks.ring.marks(table, ring),
            overlay,
            scene.tokens(table, looks.ring, ring),
            _standings(table, looks, title, ring.middle.y + 22),
        ]
        return _picture(drawing, looks, HEIGHT, title)
    top, drawing = 130.0 + _ROW * len(game.players), [_standings(table, looks, title, 10)]
    for part in flat([looks.picture(table)]):
        placed, height = _placed(part)
        drawing.append(el("g", placed, transform=f"translate(0 {top:g})"))
        top += height + 14
    return _picture(drawing, looks, top, title)


def _standings(table: AnyTable, looks: Looks, title: str, top: float) -> Iterator[Child]:
    game, say, state = table.game, table.say, table.game.journal.referee.state
    verdict = {0: "event.game_over", 1: "wins"}.get(len(game.winners), "tie")
    now = say("table.log" if state.turn else "table.log_before", round=state.round, turn=state.turn)
    yield caption(title, Box(150, top, 700, 56), 40, "bl-strong")
    said = say(f"table.{verdict}", names=game.winners) if game.over else now
    yield caption(said, Box(150, top + 58, 700, 40), 24)
    for seat, name in enumerate(game.players):
        y, is_on = top + 135 + _ROW * seat, seat == state.current and not game.over
        signs = " · ".join(" ".join(words(sign)) for sign in flat([looks.badges(table, seat)]))
        score = say("table.out") if state.out[seat] else looks.score(table, seat)
        yield Box(210, y - 21, 580, 42).rect("bl-cell", rx=21)
        yield pieces.walking_token(seat, (232, y), active=is_on)
        yield caption(name, Box(256, y - 20, 230, 40), 24, "bl-strong" * is_on)
        yield caption(signs, Box(486, y - 20, 130, 40), 16, "bl-faint")
        yield caption(score, Box(616, y - 20, 168, 40), 24)


def _placed(part: Element | str) -> tuple[Child, float]:
    """Returns a part of a small game's picture, as a board or lines of text, and its height."""
    if part[0] == "svg" and isinstance(part, list):
        left, top, width, height = map(float, part[1]["viewBox"].split())
        scale = min(1.6, 960 / width)
        place = f"translate({(WIDTH - scale * width) / 2:g} 0) scale({scale:g})"
        return el("g", part[2], transform=f"{place} translate({-left:g} {-top:g})"), scale * height
    is_list = isinstance(part, list) and part[0] == "dl"
    said = [": ".join(words(fact)) for fact in part[2]] if is_list else words(part)
    lines = [line for whole in said for row in whole.split("\n") for line in textwrap.wrap(row, 62)]
    boxes = (Box(0, 36 * row, WIDTH, 36) for row in range(len(lines)))
    return [caption(line, box, 26) for line, box in zip(lines, boxes, strict=True)], 36 * len(lines)


def words(node: Element | str) -> list[str]:
    return [node] if isinstance(node, str) else [text for one in node[2] for text in words(one)]


def _picture(drawing: Child, looks: Looks, height: float, title: str) -> Picture:
    css = "".join(path.read_text("utf-8") for path in (STATIC / "base.css", *SHEETS, *looks.styles))
    return Picture(WIDTH, height, title, styled(flat([drawing]), css), _SCALE)
