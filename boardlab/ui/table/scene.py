"""What the table shows after each move, but for the tab beside the board."""

from itertools import islice

from boardlab.ui import markup
from boardlab.ui.behaviours import slot, upload_button
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.looks import AnyTable, Looks, RingLooks
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Ring

FAST_FORWARDS = (10, 100, 1_000)
LOG_LINES = 50
_LAYERS = ("drawing", "marks", "overlay", "tokens")
_LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def page(table: AnyTable, looks: Looks) -> Element:
    inside = slot("players"), slot("offer"), slot("picture"), slot("middle", "div.bl-middle")
    board = el("div.bl-plain", inside)
    if looks.ring:
        layers = (slot(name, "g", aria_hidden=True) for name in _LAYERS)
        ring = looks.ring.layout(table.game.board)
        frame = ring.frame(looks.title(table), layers, slot("squares", "g"))
        board = el("div.bl-board", frame, el("div.bl-inside", inside))
    tab = el("div.bl-tab", slot("chart"), slot("text", "div.bl-tab-text"), role="tabpanel")
    side = el("div.bl-side", slot("toolbar"), slot("tabs"), tab, slot("pace"), slot("log"))
    revision = table.shared.revision
    return el(
        "div.bl-table",
        el("div.bl-play", board, side),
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
    parts: dict[str, Child] = {"players": _players(table, looks), "log": _log(table, looks)}
    if not looks.ring:
        return parts | {"picture": el("div.bl-picture", looks.picture(table))}
    ring = looks.ring.layout(table.game.board)
    marks = el("g", looks.ring.marks(table, ring))
    return parts | {"marks": marks, "tokens": _tokens(table, looks.ring, ring)}


def _tokens(table: AnyTable, looks: RingLooks, ring: Ring) -> Element:
    view, placed = table.game.view, []
    squares = {seat: looks.square_of(table, seat) for seat in view.seats_from(0)}
    for seat, square in squares.items():
        sharing = [other for other in squares if squares[other] == square]
        moves = (event for event in table.shared.fresh if event.player == seat)
        route = [step for event in moves for step in looks.route(table, event)]
        at = _spot(ring, square, sharing.index(seat), len(sharing))
        via = [ring.cells[step].box.centre for step in route[:-1]]
        active = seat == view.state.current and not table.game.over
        placed.append(pieces.walking_token(seat, at, via, table.shared.revision, active))
    return el("g", placed)


def _spot(ring: Ring, square: int, place: int, sharing: int) -> tuple[float, float]:
    box = ring.cells[square].box
    columns = min(sharing, max(2, int(box.width // 38)))
    rows = -(-sharing // columns)
    across, down = min(38, (box.width - 8) / columns), min(36, (box.height - 8) / rows)
    # Low in the square, where it hides the least of the name.
    x, y = box.centre[0], box.y + box.height * 0.6
    line, column = divmod(place, columns)
    return x + (column - (columns - 1) / 2) * across, y + (line - (rows - 1) / 2) * down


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
        button(say("table.new_game"), {"type": "set_up"}),
        button(say("table.undo"), {"type": "undo"}, disabled=not undoable),
        button(say("table.save"), {"type": "download"}),
        upload_button(say("table.open"), {"type": "upload"}, ".json,application/json"),
    ]
    languages = markup.select("lang", say.code, _LANGUAGE_NAMES, aria_label=say("table.language"))
    return el("div.bl-toolbar", own, languages)


def pace(table: AnyTable) -> Element:
    say = table.say
    has_bots = any(table.game.journal.settings.bots)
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
        has_bots
        and button(say("table.pause"), {"type": "pause"}, aria_pressed=table.shared.paused),
    )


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
