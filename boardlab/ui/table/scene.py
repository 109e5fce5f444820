"""What the table shows after each move, but for the tab beside the board."""

from itertools import islice

from boardlab._base.text import LANGUAGES
from boardlab.ui import markup
from boardlab.ui.behaviours import slot, upload_button
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.looks import AnyTable, Looks, RingLooks
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Ring

FAST_FORWARDS = (10, 100, 1_000)
LOG_LINES = 50
_LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def page(table: AnyTable, looks: Looks) -> Element:
    layers = (
        slot(name, "g", aria_hidden=True) for name in ("drawing", "marks", "overlay", "tokens")
    )
    board = el(
        "div.bl-board",
        looks.ring.layout(table.game.board).frame(
            table.say(f"{looks.texts}.title"), layers, slot("squares", "g")
        ),
        el("div.bl-inside", slot("players"), slot("offer"), slot("middle", "div.bl-middle")),
    )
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
    ring = looks.ring.layout(table.game.board)
    return {
        "marks": el("g", looks.ring.marks(table, ring)),
        "tokens": _tokens(table, looks.ring, ring),
        "players": _players(table, looks),
        "log": _log(table, looks),
    }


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
    game, say = table.game, table.say
    view = game.view
    return el(
        "ul.bl-players",
        (
            el(
                "li.bl-out" if view.state.out[seat] else "li",
                pieces.badge(seat),
                el("span.bl-name", name, title=name),
                table.shared.is_bot(seat) and pieces.sign("bot", say("table.bot")),
                looks.badges(table, seat),
                el("b", say("table.out") if view.state.out[seat] else table.money(cash)),
                aria_current=seat == view.state.current and not game.over,
            )
            for seat, (name, cash) in enumerate(zip(game.players, view.state.cash, strict=True))
        ),
        data_many=len(game.players) > 6,
    )


def middle(table: AnyTable, looks: Looks) -> Element:
    if table.dialog:
        return looks.dialogs[table.dialog].draw(table)
    return panels.ending(table, looks) if table.game.over else looks.middle(table)


def toolbar(table: AnyTable) -> Element:
    say = table.say
    undoable = table.game.journal.can_undo or table.shared.extra_games
    languages = {code: _LANGUAGE_NAMES[code] for code in LANGUAGES}
    return el(
        "div.bl-toolbar",
        button(say("table.new_game"), {"type": "set_up"}),
        button(say("table.undo"), {"type": "undo"}, disabled=not undoable),
        button(say("table.save"), {"type": "download"}),
        upload_button(say("table.open"), {"type": "upload"}, ".json,application/json"),
        markup.select("lang", say.code, languages, aria_label=say("table.language")),
    )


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
    state = table.game.view.state
    key = "table.log" if state.turn else "table.log_before"
    title = table.say(key, round=state.round, turn=state.turn)
    return el("div.bl-log", el("h3", title), el("ol", lines, tabindex=0, aria_label=title))
