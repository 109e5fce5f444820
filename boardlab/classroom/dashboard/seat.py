"""One person's place at a shared table: its clocks, the board, and at the end their own result."""

from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path

from boardlab._base.text import Language
from boardlab.classroom.model import limits
from boardlab.classroom.model.table import LiveTable
from boardlab.classroom.model.table_report import results_of_save
from boardlab.ui.behaviours import clock, inner_screen, slot
from boardlab.ui.markup import Child, Encoded, Part, button, el
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.page import encoded
from boardlab.ui.panels import PanelScreen, card
from boardlab.ui.screen import Host, action
from boardlab.ui.table import debrief
from boardlab.ui.table.screen import TableScreen

STYLES = (*PanelScreen.STYLES, Path(__file__).with_name("tables.css"))

_PAGE = encoded(el("div.bl-seat", slot("status"), inner_screen("table")))
#: It is one line of a steady height, so that the board under it never moves.
_STATUS = encoded(el("div.bl-status", slot("progress"), slot("now", "span.bl-now")))


class Seat(PanelScreen):
    """With no person, or one who has no seat there, it only looks on."""

    STYLES = STYLES

    def __init__(self, host: Host, table: LiveTable, person: int | str | None) -> None:
        super().__init__(host)
        self._table, self._person = table, person
        self._seat = None if person is None else table.seat_of(person)
        self._results = Offloaded(host, results_of_save)
        self.viewer.seats = frozenset(() if self._seat is None else [self._seat])
        table.presence.arrive(person, host)
        table.watchers.add(self._redraw)

    def close(self) -> None:
        super().close()
        self._table.watchers.discard(self._redraw)
        self.viewer.seats = None
        self._table.presence.leave(self._person, self.host)

    @action
    def come_back(self) -> None:
        if self._seat is not None:
            self._table.excuse(self._seat, False)

    def parts(self) -> Mapping[str, Part]:
        table, shared = self._table, self._table.shared
        self.nest("table", partial(TableScreen, self.host, shared) if shared else None, shared)
        if shared is None:
            return {"page": None}
        if table.is_over:
            return {"page": _PAGE, "status": self._own_result()}
        common = shared.memo(
            ("progress", self.viewer.lang),
            (shared.revision, shared.paused, round(shared.game.journal.seconds)),
            lambda: encoded(progress(self.say, table)),
        )
        return {"page": _PAGE, "status": _STATUS, "progress": common, "now": self._now()}

    def _redraw(self) -> None:
        self.host.redraw_only(self)

    def _now(self) -> Part:
        """Returns whom the table waits for, or why it waits for nobody."""
        say, table = self.say, self._table
        shared, keeper = table.shared, table.clock
        assert shared is not None and keeper is not None
        if keeper.is_hurried:
            return say("live.hurried")
        if self._seat in shared.absent:
            back = button(say("live.come_back"), {"type": "come_back"}, primary=True)
            return [el("span", say("live.excused")), back]
        if (wait := keeper.wait) is None:
            return None
        is_own = wait.decision.seat == self._seat
        who = say("table.your_move") if is_own else wait.decision.player
        running = not (shared.paused or table.is_deserted)
        return _awaited(who, is_own, round(wait.allowed - wait.spent), running, shared.revision)

    def _own_result(self) -> Child:
        say, table, shared = self.say, self._table, self._table.shared
        if self._seat is None or shared is None:
            return None
        save = shared.once("save", shared.game.journal.pack)
        results = self._results(table.seating.order.game, save, say.code)
        lines = debrief.sentences(say, results, self._seat) if results else [say("live.counting")]
        return card(say("live.own_result"), (el("p", line) for line in lines))


@lru_cache(maxsize=64)
def _awaited(who: str, is_own: bool, seconds: int, running: bool, revision: str) -> Encoded:
    left = clock(seconds, running, about=revision)
    return encoded(el("span.bl-awaited", el("span", who), left, data_own=is_own))


def progress(say: Language, table: LiveTable) -> Child:
    """Returns the round that a table is in, and what is left of its playing time."""
    shared, keeper = table.shared, table.clock
    assert shared is not None and keeper is not None
    journal = shared.game.journal
    round, rounds = journal.referee.state.round, journal.settings.max_rounds
    if keeper.is_last_round:
        where = el("b.bl-last-round", say("live.last_round"))
    else:
        key = "live.round_of" if rounds < limits.ROUNDS else "live.round"
        where = el("span", say(key, round=round, rounds=rounds))
    return [where, time_left(say, table)]


def time_left(say: Language, table: LiveTable) -> Child:
    if table.shared is None or table.clock is None or table.clock.seconds_left is None:
        return None
    return clock(table.clock.seconds_left, not table.shared.paused, say("live.time_left"))
