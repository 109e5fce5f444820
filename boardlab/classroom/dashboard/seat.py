"""One person's place at a shared table."""

from collections.abc import Mapping
from functools import partial

from boardlab.classroom.model.table import LiveTable
from boardlab.ui.markup import Child, button, el
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, action
from boardlab.ui.table.screen import TableScreen


class Seat(PanelScreen):
    """With no person, or one who has no seat there, it only looks on."""

    def __init__(self, host: Host, table: LiveTable, person: int | str | None) -> None:
        super().__init__(host)
        self._table, self._person = table, person
        self._seat = None if person is None else table.seat_of(person)
        self.viewer.seats = frozenset(() if self._seat is None else [self._seat])
        table.presence.arrive(person, host)
        self.watch(table.watchers)

    def close(self) -> None:
        super().close()
        self.viewer.seats = None
        self._table.presence.leave(self._person, self.host)

    @action
    def come_back(self) -> None:
        if self._seat is not None:
            self._table.change_player(self._seat, excused=False)

    def parts(self) -> Mapping[str, Child]:
        say, shared = self.say, self._table.shared
        excused = self._seat is not None and self._table.players[self._seat].excused
        back = button(say("server.table.come_back"), {"type": "come_back"}, primary=True)
        board = self.nest(
            "table", partial(TableScreen, self.host, shared) if shared else None, shared
        )
        return {"page": [excused and el("p.bl-warning", say("server.table.excused"), back), board]}
