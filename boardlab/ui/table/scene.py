"""What the table shows after each move, but for the tab beside the board."""

from itertools import islice

from boardlab.ui import markup
from boardlab.ui.behaviours import slot, upload_button
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.looks import AnyTable, Looks, RingLooks
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Box, Ring

FAST_FORWARDS = (10, 100, 1_000)
LOG_LINES = 30
_TOKEN = 38
_LAYERS = ("drawing", "marks", "overlay", "tokens")
_LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def page(table: AnyTable, looks: Looks, picture: Child) -> Element:
    inside = (
        slot("players"),
        slot("offer"),
        slot("picture"),
        slot("middle", "div.bl-middle"),
        slot("past"),
    )
    drawn = (child for box in markup.flat([picture]) for child in box[2])
    board = el("div.bl-plain", inside, data_board=any(child[0] == "svg" for child in drawn))
    if looks.ring:
        layers = (slot(name, "g", aria_hidden=True) for name in _LAYERS)
        ring = looks.ring.layout(table.game.board)
        frame = ring.frame(looks.title(table.say), layers, slot("squares", "g"))
        board = el("div.bl-board", frame, el("div.bl-inside", inside))
    side = el("div.bl-side", map(slot, ("toolbar", "tabs", "tab", "pace", "log")))
    revision = table.shared.revision
    return el(
        "div.bl-table",
        el("div.bl-play.bl-looking-back" if table.is_past else "div.bl-play", board, side),
        slot("bots"),
        slot("work"),
        does="table",
        stamp={"revision": revision},
        data_revision=revision,
    )


def board(table: AnyTable, looks: Looks) -> dict[str, Child]:
    """What stays the same for a whole game."""
    if not looks.ring:
        return {}
    game = table.game
    ring = looks.ring.layout(game.board)
    squares = (
        cell.box.rect(
            "bl-square",
            role="button",
            tabindex=-1 if square else 0,
            aria_label=table.square_name(square),
            data_square=square,
            send=opening("square", square=square),
        )
        for square, cell in enumerate(ring.cells)
    )
    return {
        "drawing": el("g", looks.ring.drawing(game.board, game.rules, table.say, ring)),
        "squares": el("g", squares, does="arrows"),
    }


def position(table: AnyTable, looks: Looks) -> dict[str, Child]:
    """What only a move changes."""
    common = table.shared.once(("position", table.say.code), lambda: _same_for_all(table, looks))
    picture = not looks.ring and el("div.bl-picture", looks.picture(table))
    return common | {"players": _players(table, looks), "picture": picture}


def _same_for_all(table: AnyTable, looks: Looks) -> dict[str, Child]:
    if not looks.ring:
        return {"log": _log(table, looks)}
    ring = looks.ring.layout(table.game.board)
    lit = (ring.cells[square].box.rect("bl-spotlight") for square in looks.ring.spotlight(table))
    return {
        "log": _log(table, looks),
        "marks": el("g", looks.ring.marks(table, ring)),
        "tokens": [el("g", lit), _tokens(table, looks.ring, ring)],
    }


def _tokens(table: AnyTable, looks: RingLooks, ring: Ring) -> Element:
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
        placed.append(pieces.walking_token(seat, at, via, table.shared.revision, active))
    return el("g", placed)


def _spot(room: Box, place: int, sharing: int) -> tuple[float, float]:
    """Tokens stand in a line along the room's longer side, as close together as they must."""
    free = max(room.width, room.height, _TOKEN + 16) - _TOKEN
    along = (place - (sharing - 1) / 2) * min(_TOKEN, free / max(sharing - 1, 1))
    x, y = room.centre
    return (x + along, y) if room.width >= room.height else (x, y + along)


def _players(table: AnyTable, looks: Looks) -> Element:
    game, say, shared = table.game, table.say, table.shared
    state = game.journal.referee.state
    return el(
        "ul.bl-players",
        (
            el(
                "li.bl-out" if state.out[seat] else "li",
                pieces.badge(seat),
                el("span.bl-name", name, title=name),
                seat in (table.viewer.seats or ()) and el("span.bl-tag", say("table.you")),
                shared.is_bot(seat) and pieces.sign("bot", say("table.bot")),
                seat in shared.absent and pieces.sign("bot", say("table.absent")),
                looks.badges(table, seat),
                el("b", say("table.out") if state.out[seat] else looks.score(table, seat)),
                aria_current=seat == state.current and not game.over,
            )
            for seat, name in enumerate(game.players)
        ),
        data_many=len(game.players) > 6,
        data_count=len(game.players),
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


def _log(table: AnyTable, looks: Looks) -> Element:
    """The newest line first. The page stacks them upwards, so it stays in view unscrolled."""
    told = ((event, looks.describe(table, event)) for _, event in table.latest())
    lines, turn = [], None
    for event, line in islice(((event, line) for event, line in told if line), LOG_LINES):
        badge = pieces.badge(event.player) if event.player is not None else el("span.bl-badge")
        lines.append(
            el("li", badge, el("span", line), data_new_turn=turn not in (None, event.turn))
        )
        turn = event.turn
    state = table.game.journal.referee.state
    key = "table.log" if state.turn else "table.log_before"
    title = table.say(key, round=state.round, turn=state.turn)
    return el("div.bl-log", el("h3", title), el("ol", lines, tabindex=0, aria_label=title))
