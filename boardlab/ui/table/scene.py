"""What the table shows after each move, but for the tab beside the board."""

from itertools import islice
from typing import Any

from boardlab._base.text import LANGUAGES
from boardlab.ui import markup
from boardlab.ui.markup import Element, button, el
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.looks import Looks
from boardlab.ui.table.messages import opening
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.state import TableState

FAST_FORWARDS = (10, 100, 1_000)
LOG_LINES = 50
#: More events than this at once are a jump, not something to walk tokens through.
_MOST_EVENTS_WALKED = 60
_BOT_PAUSE_MS, _READING_PAUSE_MS = 550, 2_000
_LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def board(table: TableState[Any], looks: Looks, ring: Ring) -> dict[str, object]:
    """What stays the same for a whole game."""
    game = table.game
    targets = (
        cell.box.rect(
            "bl-square",
            role="button",
            tabindex=-1 if square else 0,
            aria_label=table.square_name(square),
            data_square=square,
            send=opening("square", square=square, stays=True),
        )
        for square, cell in enumerate(ring.cells)
    )
    return {
        "drawing": el(
            "g", looks.drawing(game.board, game.rules, table.say, ring), aria_hidden=True
        ),
        "targets": el("g", targets),
        "middle": ring.middle,
        "label": table.say(f"{looks.texts}.title"),
    }


def tokens(table: TableState[Any], looks: Looks, ring: Ring, seen: int) -> list[dict[str, object]]:
    """Where each token stands, and the way it took since `seen` events."""
    view = table.game.view
    squares = {seat: looks.square_of(table, seat) for seat in view.seats_from(0)}
    fresh = table.events[seen:] if len(table.events) - seen <= _MOST_EVENTS_WALKED else []
    placed: list[dict[str, object]] = []
    for seat, square in squares.items():
        sharing = [other for other in squares if squares[other] == square]
        route = [
            step for event in fresh if event.player == seat for step in looks.route(table, event)
        ]
        placed.append(
            {
                "seat": seat,
                "look": el("g", pieces.token(seat)),
                "at": _spot(ring, square, sharing.index(seat), len(sharing)),
                "via": [ring.cells[step].box.centre for step in route[:-1]],
                "active": seat == view.state.current and not table.game.over,
            }
        )
    return placed


def _spot(ring: Ring, square: int, place: int, sharing: int) -> tuple[float, float]:
    box = ring.cells[square].box
    columns = min(sharing, max(2, int(box.width // 38)))
    rows = -(-sharing // columns)
    across, down = min(38, (box.width - 8) / columns), min(36, (box.height - 8) / rows)
    # Low in the square, where it hides the least of the name.
    x, y = box.centre[0], box.y + box.height * 0.6
    line, column = divmod(place, columns)
    return x + (column - (columns - 1) / 2) * across, y + (line - (rows - 1) / 2) * down


def players(table: TableState[Any], looks: Looks) -> Element:
    game, say = table.game, table.say
    view = game.view
    return el(
        "ul.bl-players",
        (
            el(
                "li.bl-out" if view.state.out[seat] else "li",
                pieces.badge(seat),
                el("span.bl-name", name, title=name),
                view.table.is_bot(seat) and pieces.sign("bot", say("table.bot")),
                looks.badges(table, seat),
                el("b", say("table.out") if view.state.out[seat] else table.money(cash)),
                aria_current=seat == view.state.current and not game.over,
            )
            for seat, (name, cash) in enumerate(zip(game.players, view.state.cash, strict=True))
        ),
        data_many=len(game.players) > 6,
    )


def middle(table: TableState[Any], looks: Looks) -> Element:
    if table.game.over and not table.dialog:
        return panels.ending(table, looks)
    return looks.middle(table)


def toolbar(table: TableState[Any]) -> Element:
    say = table.say
    undoable = table.game.journal.can_undo or table.extras_only
    languages = {code: _LANGUAGE_NAMES[code] for code in LANGUAGES}
    return el(
        "div.bl-toolbar",
        button(say("table.new_game"), {"type": "setup"}),
        button(say("table.undo"), {"type": "undo"}, disabled=not undoable),
        button(say("table.save"), {"type": "download"}),
        button(say("table.open"), {"type": "choose_file"}),
        markup.select("lang", say.code, languages, aria_label=say("table.language")),
    )


def pace(table: TableState[Any], more: bool) -> Element:
    say = table.say
    has_bots = any(bot is not None for bot in table.game.journal.settings.bots)
    return el(
        "div.bl-toolbar",
        el("span.bl-muted", say("table.fast_forward")),
        (
            button(
                say.number(turns),
                {"type": "fast_forward", "turns": turns},
                title=say("table.fast_forward_hint", turns=turns),
                disabled=not more,
            )
            for turns in FAST_FORWARDS
        ),
        has_bots and button(say("table.pause"), {"type": "pause"}, aria_pressed=table.paused),
    )


def log(table: TableState[Any], looks: Looks) -> Element:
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


def bot_pause(table: TableState[Any], looks: Looks, seen: int) -> int:
    """How many milliseconds the next bot waits after the tokens have come to rest."""
    fresh = table.events[seen:][-_MOST_EVENTS_WALKED:]
    to_read = any(event.kind in looks.worth_reading for event in fresh)
    return _READING_PAUSE_MS if to_read else _BOT_PAUSE_MS
