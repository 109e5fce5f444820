"""The state of a user's game: as its `draw` gives it, or else field by field."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from boardlab._base.errors import BoardlabError, brief_repr
from boardlab.engine.steps import Event
from boardlab.kit.drawing import Grid, Track
from boardlab.kit.screens.wording import KitTable, word
from boardlab.kit.writing import fields
from boardlab.ui.markup import Child, Element, el, note
from boardlab.ui.table import pieces

#: (row, column), from the top left.
Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]

_SIDE = 60
_LONGEST_WALK = 12


class _Token(NamedTuple):
    cell: Cell
    via: Sequence[Cell] = ()


def picture(table: KitTable) -> Child:
    game = table.game
    try:
        parts = _parts(table, game.state)
        before = _parts(table, _state_before(table)) if table.shared.fresh else parts
        drawn = [
            _drawn(table, part, before[place] if place < len(before) else part)
            for place, part in enumerate(parts)
        ]
    except Exception as error:
        # A mistake in the picture need not stop the game.
        cause = error.message if isinstance(error, BoardlabError) else repr(error)
        drawn = [note(table.say("kit.draw_failed", state=brief_repr(game.state), cause=cause))]
    return [drawn, bool(game.ruleset.about) and el("p.bl-about", word(table, game.ruleset.about))]


def _parts(table: KitTable, state: Any) -> list[Any]:
    draw = table.game.ruleset.draw
    if draw is None:
        return [fields(state) or {table.say("kit.state"): state}]
    parts = draw(state)
    return parts if isinstance(parts, list) else [parts]


def _state_before(table: KitTable) -> Any:
    """Before the last change, if that was one turn. Tokens walk from there."""
    if sum(event.kind == "state" for event in table.shared.fresh) != 1:
        return table.game.state
    texts = (event.detail for _, event in table.latest() if event.kind == "state")
    record = table.game.view.record
    return next((record.states[str(text)] for text in islice(texts, 1, 2)), record.ruleset.start)


def jump_in(table: KitTable, arrival: Event) -> tuple[int, int] | None:
    """The snake or ladder of a `Track` that the player took in the turn of this "state" event."""
    record, events, seat = table.game.view.record, table.events, arrival.player or 0
    first = bisect_left(events, arrival.turn, key=lambda event: event.turn)
    earlier = (events[at].detail for at in range(first - 1, -1, -1) if events[at].kind == "state")
    before = record.states.get(str(next(earlier, None)), record.ruleset.start)
    last = bisect_left(events, arrival.turn + 1, key=lambda event: event.turn)
    rolled = sum(sum(event.dice or ()) for event in events[first:last])
    # The picture reports a mistake in `draw`, so the log need not.
    with suppress(Exception):
        after = record.states[str(arrival.detail)]
        for old, new in zip(_parts(table, before), _parts(table, after), strict=False):
            if isinstance(new, Track) and rolled:
                start = old.tokens[seat] + rolled
                if (end := new.jumps.get(start)) is not None and end == new.tokens[seat]:
                    return start, end
    return None


def _drawn(table: KitTable, part: Any, before: Any) -> Child:
    if isinstance(part, Track):
        return _track(table, part, before if isinstance(before, Track) else part)
    if isinstance(part, Grid):
        cells = {
            (y, x): None if text is None else word(table, text)
            for y, row in enumerate(part.rows)
            for x, text in enumerate(row)
        }
        tokens = {seat: _Token(cell) for seat, cell in enumerate(part.tokens) if cell is not None}
        return _board(table, cells, tokens, part.jumps, centred=not tokens)
    if isinstance(part, Mapping):
        facts = (
            el("div", el("dt", word(table, name)), el("dd", _fact(table, value)))
            for name, value in part.items()
        )
        return el("dl.bl-state", facts)
    return el("p.bl-said", word(table, part))


def _fact(table: KitTable, value: Any) -> str:
    is_by_seat = type(value) is tuple and len(value) == len(table.game.players) == 2
    return " : ".join(word(table, part) for part in value) if is_by_seat else word(table, value)


def _track(table: KitTable, track: Track, before: Track) -> Element:
    top = (track.last - 1) // track.columns

    def cell(square: int) -> Cell:
        """Square 0 stands by itself, left of the bottom row."""
        row, column = divmod(min(square, track.last) - 1, track.columns)
        return (
            (top, 0)
            if square <= 0
            else (top - row, track.columns - column if row % 2 else column + 1)
        )

    rolled = sum(sum(event.dice or ()) for event in table.shared.fresh)
    tokens = {}
    for seat, square in enumerate(track.tokens):
        if square is not None:
            was = before.tokens[seat] if seat < len(before.tokens) else None
            way = () if was is None else _way(was, square, rolled, track.jumps)
            tokens[seat] = _Token(cell(square), [cell(step) for step in way])
    cells = {cell(square): str(square) for square in range(track.last + 1)}
    jumps = {cell(start): cell(end) for start, end in track.jumps.items()}
    rising = {cell(start) for start, end in track.jumps.items() if end > start}
    return _board(table, cells, tokens, jumps, rising, goal=cell(track.last))


def _way(start: int, end: int, rolled: int, jumps: Mapping[int, int]) -> range:
    """The squares that a token is seen to pass."""
    if start != end and jumps.get(start + rolled) == end:
        return range(start + 1, start + rolled + 1)
    return range(start + 1, end) if end - start <= _LONGEST_WALK else range(0)


def _board(
    table: KitTable,
    cells: Mapping[Cell, str | None],
    tokens: Mapping[int, _Token],
    jumps: Mapping[Cell, Cell],
    rising: set[Cell] | None = None,
    goal: Cell | None = None,
    centred: bool = False,
) -> Element:
    game = table.game
    height, width = (_SIDE * (max(cell[axis] for cell in cells) + 1) for axis in (0, 1))
    squares = (
        el(
            "rect.bl-kit-cell",
            x=_SIDE * x,
            y=_SIDE * y,
            width=_SIDE,
            height=_SIDE,
            data_look="dark" if text is None else "goal" if (y, x) == goal else (x + y) % 2,
        )
        for (y, x), text in cells.items()
    )
    links = (
        _jump(_centre(start), _centre(end), end < start if rising is None else start in rising)
        for start, end in jumps.items()
    )
    labels = (_label(cell, text, centred) for cell, text in cells.items() if text)
    seated = {seat: token for seat, token in tokens.items() if seat < len(game.players)}
    walkers = (
        pieces.walking_token(
            seat,
            _spot(seat, seated),
            [_centre(cell) for cell in token.via],
            table.shared.revision,
            seat == game.view.state.current and not game.over,
        )
        for seat, token in seated.items()
    )
    places = [f"{game.players[seat]}: {cells[token.cell]}" for seat, token in seated.items()]
    return el(
        "svg.bl-kit-board",
        el("g", squares),
        el("g", links),
        el("g", labels),
        el("g", walkers),
        viewBox=f"-10 -2 {width + 20} {height + 10}",
        style=f"max-height:{height // 10}em",
        role="img",
        aria_label=", ".join(places or [text or "–" for text in cells.values()]),
    )


def _centre(cell: Cell) -> Point:
    return _SIDE * (cell[1] + 0.5), _SIDE * (cell[0] + 0.5)


def _spot(seat: int, tokens: Mapping[int, _Token]) -> Point:
    """Low in the cell, clear of its number, and fanned out where it is shared."""
    sharing = [other for other, token in tokens.items() if token.cell == tokens[seat].cell]
    x, y = _centre(tokens[seat].cell)
    gap = min(24, 36 / max(len(sharing) - 1, 1))
    return x + gap * (sharing.index(seat) - (len(sharing) - 1) / 2), y + 12


def _label(cell: Cell, text: str, centred: bool) -> Element:
    x, y = _centre(cell)
    size = min(32 if centred else 21, 92 / len(text))
    return el(
        "text.bl-kit-label", text, x=x, y=y + (0.35 * size if centred else -10), font_size=size
    )


def _jump(start: Point, end: Point, rises: bool) -> Element:
    """A ladder, or a snake with its head where it bites."""
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    if rises:
        rungs = "".join(f"M{along} -7v14" for along in range(8, int(length), 15))
        shapes = [el("path", d=f"M0 -7H{length:.0f}M0 7H{length:.0f}{rungs}")]
    else:
        bends = max(2, round(length / 55))
        step = length / bends
        body = f"M0 0q{step / 2:.1f} 18 {step:.1f} 0" + f"t{step:.1f} 0" * (bends - 1)
        shapes = [el("path", d=body), el("circle", r=6)]
    turned = f"translate({start[0]:.0f} {start[1] + 8:.0f}) rotate({angle:.1f})"
    return el("g.bl-ladder" if rises else "g.bl-snake", shapes, transform=turned)
