"""What the table shows after each move, but for the tab beside the board."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any

from boardlab._base.text import Language
from boardlab.ui import markup
from boardlab.ui.behaviours import slot, upload_button
from boardlab.ui.markup import Child, Element, Part, button, el
from boardlab.ui.page import encoded
from boardlab.ui.table import log, panels, pieces
from boardlab.ui.table.looks import AnyTable, Looks, RingLooks
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Box, Ring

FAST_FORWARDS = (10, 100, 1_000)
_TOKEN = 38
_LAYERS = ("drawing", "marks", "overlay", "tokens")
_SLOTS = slot("play")
_LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def page(table: AnyTable) -> Element:
    """Returns the slots of the other parts, under the revision that every click names."""
    revision = table.shared.revision
    return el(
        "div.bl-table",
        _SLOTS,
        does="table",
        stamp={"revision": revision},
        data_revision=revision,
        data_past=table.is_past,
    )


def board(table: AnyTable, looks: Looks) -> Mapping[str, Part]:
    """Returns the parts that stay the same for a whole game."""
    game, say = table.game, table.say
    if looks.ring:
        return _ring_board(looks.ring, looks.title(say), game.board, game.rules, say.code)
    has_board = any(part[0] == "svg" for part in markup.flat([looks.picture(table)]))
    return {"play": _play(el("div.bl-plain", _inside(), data_board=has_board))}


@lru_cache(maxsize=32)
def _ring_board(
    looks: RingLooks, title: str, board: Any, rules: Any, lang: str
) -> Mapping[str, Part]:
    ring, say = looks.layout(board), Language(lang)
    squares = (
        cell.box.rect(
            "bl-square",
            role="button",
            tabindex=-1 if square else 0,
            aria_label=say.show(board.squares[square].label),
            data_square=square,
            send=opening("square", square=square),
        )
        for square, cell in enumerate(ring.cells)
    )
    layers = (slot(name, "g", aria_hidden=True) for name in _LAYERS)
    frame = ring.frame(title, layers, slot("squares", "g"))
    return {
        "play": encoded(_play(el("div.bl-board", frame, el("div.bl-inside", _inside())))),
        "drawing": encoded(el("g", looks.drawing(board, rules, say, ring))),
        "squares": encoded(el("g", squares, does="arrows")),
    }


def _play(board: Element) -> Child:
    side = el("div.bl-side", map(slot, ("toolbar", "tabs", "tab", "pace", "log")))
    return [el("div.bl-play", board, side), *map(slot, ("bots", "work", "memory"))]


def _inside() -> Child:
    above = map(slot, ("players", "offer", "picture"))
    return [above, slot("middle", "div.bl-middle"), slot("past")]


def position(table: AnyTable, looks: Looks) -> Mapping[str, Part]:
    """Returns the parts that only a move changes."""
    common = table.once("position", lambda: _same_for_all(table, looks))
    return common | {"players": encoded(_players(table, looks))}


def _same_for_all(table: AnyTable, looks: Looks) -> dict[str, Part]:
    drawn, on_ring = log.parts(table, looks), looks.ring
    if not on_ring:
        return drawn | {"picture": encoded(el("div.bl-picture", looks.picture(table)))}
    ring = on_ring.layout(table.game.board)
    lit = (ring.cells[square].box.rect("bl-spotlight") for square in on_ring.spotlight(table))
    marks = table.shared.memo(
        ("marks", table.viewer.lang),
        (on_ring.marked(table), table.game.players),
        lambda: encoded(el("g", on_ring.marks(table, ring))),
    )
    return drawn | {"marks": marks, "tokens": encoded([el("g", lit), tokens(table, on_ring, ring)])}


def tokens(table: AnyTable, looks: RingLooks, ring: Ring) -> Element:
    def room(square: int) -> Box:
        return looks.standing_room(table.game.board, square, ring.cells[square])

    view, placed = table.game.view, []
    squares = {seat: looks.square_of(table, seat) for seat in view.seats_from(0)}
    for seat, square in squares.items():
        sharing = [other for other in squares if squares[other] == square]
        moves = (event for event in table.shared.fresh if event.player == seat)
        route = [step for event in moves for step in looks.route(table, event)]
        at = _spot(room(square), sharing.index(seat), len(sharing))
        via = [room(step).centre for step in route[:-1]]
        active = seat == view.state.current and not table.game.over
        placed.append(pieces.walking_token(seat, at, via, via and table.shared.revision, active))
    return el("g", placed)


def _spot(room: Box, place: int, sharing: int) -> tuple[float, float]:
    """Tokens stand in a line along the room's longer side, as close together as they must."""
    free = max(room.width, room.height, _TOKEN + 16) - _TOKEN
    along = (place - (sharing - 1) / 2) * min(_TOKEN, free / max(sharing - 1, 1))
    x, y = room.centre
    return (x + along, y) if room.width >= room.height else (x, y + along)


def _players(table: AnyTable, looks: Looks) -> Element:
    """Returns the rows that all viewers share, with a tag on this viewer's own."""
    count, absent = len(table.game.players), frozenset(table.shared.absent)
    draw = partial(_player, table, looks)
    rows = list(table.once(("players", absent), lambda: list(map(draw, range(count)))))
    for seat in table.viewer.seats or ():
        tag, attributes, (badge, name, *rest) = rows[seat]
        rows[seat] = [tag, attributes, [badge, name, _you(table.viewer.lang), *rest]]
    return el("ul.bl-players", *rows, data_many=count > 6, data_count=count)


@cache
def _you(lang: str) -> Element:
    return el("span.bl-tag", Language(lang)("table.you"))


def _player(table: AnyTable, looks: Looks, seat: int) -> Element:
    game, say = table.game, table.say
    name, state = game.players[seat], game.journal.referee.state
    return el(
        "li.bl-out" if state.out[seat] else "li",
        pieces.badge(seat),
        el("span.bl-name", name, title=name),
        table.shared.is_bot(seat) and pieces.sign("bot", say("table.bot")),
        seat in table.shared.absent and pieces.sign("bot", say("table.absent")),
        looks.badges(table, seat),
        el("b", say("table.out") if state.out[seat] else looks.score(table, seat)),
        aria_current=seat == state.current and not state.ending,
    )


def middle(table: AnyTable, looks: Looks) -> Element:
    if table.dialog:
        return looks.dialogs[table.dialog].draw(table)
    if table.game.over:
        return panels.ending(table, looks)
    return looks.middle(table) if looks.middle else panels.plain_middle(table, looks)


def toolbar(table: AnyTable) -> Element:
    say = table.say
    undoable = table.game.journal.can_undo or table.shared.extra_games
    own = [
        button(say("table.new_game"), {"type": "set_up"}, data_to_top=True),
        button(say("table.undo"), {"type": "undo"}, disabled=not undoable, data_to_top=True),
        button(say("table.save"), {"type": "download"}),
        upload_button(say("table.open"), {"type": "upload"}, ".json,application/json"),
    ]
    languages = markup.select("lang", say.code, _LANGUAGE_NAMES, aria_label=say("table.language"))
    return el("div.bl-toolbar", own, languages)


def pace(table: AnyTable) -> Element:
    game, say = table.game, table.say
    has_clock = game.SPEC.time_limit(game.rules) is not None
    pause = say("table.pause_clock" if has_clock else "table.pause")
    return el(
        "div.bl-toolbar",
        el("span.bl-muted", say("table.fast_forward")),
        (
            button(
                say.number(turns),
                {"type": "fast_forward", "turns": turns},
                title=say("table.fast_forward_hint", turns=turns),
                disabled=table.shared.turns_to_spare <= 0,
            )
            for turns in FAST_FORWARDS
        ),
        (has_clock or any(game.journal.settings.bots))
        and button(pause, {"type": "pause"}, aria_pressed=table.shared.paused),
        button(
            say("table.look_back"),
            _to_turn(game.turn - 1),
            disabled=game.turn < 2,
            data_to_top=True,
        ),
    )


def past(table: AnyTable, turns: int) -> Element:
    """The controls that step through earlier turns."""
    say, turn = table.say, table.game.turn
    slider = el(
        "input",
        type="range",
        name="turn",
        min=1,
        max=turns,
        value=turn,
        live={"type": "look_back"},
        aria_label=say("table.turn"),
    )
    return el(
        "div.bl-past",
        button("◀", _to_turn(turn - 1), aria_label=say("table.earlier_turn"), disabled=turn <= 1),
        slider,
        button("▶", _to_turn(turn + 1), aria_label=say("table.later_turn"), data_next=True),
        button(say("table.to_now"), _to_turn(0)),
        data_repeats=True,
    )


def _to_turn(turn: int) -> dict[str, object]:
    return {"type": "look_back", "value": str(turn)}
