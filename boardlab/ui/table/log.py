"""The log beside the board. Each turn is a part of its own, so a move sends only its own turn."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from boardlab.engine.steps import Event
from boardlab.ui.behaviours import slot
from boardlab.ui.markup import Element, Encoded, Part, el
from boardlab.ui.page import encoded
from boardlab.ui.table import pieces
from boardlab.ui.table.looks import AnyTable, Looks

TURNS_SHOWN = 12
LINES_OF_A_TURN = 30
#: No more of the latest events than these are read, however long a turn is.
_EVENTS_READ = 200


def parts(table: AnyTable, looks: Looks) -> dict[str, Part]:
    """Returns the part "log" and its turns, the newest first. The page stacks them upwards."""
    turns: dict[str, Part] = {}
    for turn, told in groupby(reversed(table.events[-_EVENTS_READ:]), attrgetter("turn")):
        if len(turns) == TURNS_SHOWN:
            break
        # A new turn takes the name of the one that has dropped out, so the memos stay few.
        name, events = f"turn {turn % TURNS_SHOWN}", list(told)
        turns[name] = table.shared.memo(
            (name, table.viewer.lang),
            (events, table.game.players),
            partial(_lines, table, looks, events),
        )
    state = table.game.journal.referee.state
    key = "table.log" if state.turn else "table.log_before"
    title = table.say(key, round=state.round, turn=state.turn)
    listed = el("ol", map(_SLOTS.get, turns), tabindex=0, aria_label=title)
    return turns | {"log": encoded(el("div.bl-log", el("h3", title), listed))}


def _lines(table: AnyTable, looks: Looks, newest_first: list[Event]) -> Encoded:
    lines: list[Element] = []
    for event in newest_first:
        if len(lines) < LINES_OF_A_TURN and (line := looks.describe(table, event)):
            badge = el("span.bl-badge") if event.player is None else pieces.badge(event.player)
            lines.append(el("p", badge, el("span", line)))
    return encoded(lines[::-1])


_SLOTS = {name: slot(name, "li") for name in (f"turn {place}" for place in range(TURNS_SHOWN))}
