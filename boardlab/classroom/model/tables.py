"""The game tables of a class."""

import math
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.table import LiveTable, Player, Seating
from boardlab.classroom.model.table_report import Deal, StoredTable


class ClassTables:
    def __init__(self, records: Records, class_id: int, changed: Callable[[], None]) -> None:
        self._records, self._class_id, self._changed = records, class_id, changed
        self._ids: Sequence[int] = ()
        self._paused = False
        self._open: dict[int, LiveTable] = {}
        #: What the deals came to, by the language and the hash of their saves.
        self.reports: dict[tuple[str, int], list[Deal]] = {}
        #: The ids of the tables that cannot be opened. The others play on without them.
        self.damaged: set[int] = set()

    @property
    def in_use(self) -> list[LiveTable]:
        for id in {*self._ids} - self._open.keys() - self.damaged:
            try:
                table = self._open[id] = LiveTable(self._records, id)
            except (BadInput, ValueError, TypeError, msgspec.DecodeError):
                self.damaged.add(id)
            else:
                table.set_paused(self._paused)
                table.watchers.add(self._changed)
        return [self._open[id] for id in self._ids if id in self._open]

    def follow(self, ids: Sequence[int], paused: bool) -> None:
        """Take up the class's plan: which tables are in use, and whether they wait."""
        self._ids, self._paused = ids, paused
        for id in self._open.keys() - {*ids}:
            self._open.pop(id).close()
        for table in self._open.values():
            table.set_paused(paused)

    def close(self) -> None:
        self.follow((), paused=True)

    def place_of(self, student: int) -> tuple[LiveTable, int] | None:
        """Returns a student's table and seat."""
        seats = ((table, table.seat_of(student)) for table in self.in_use)
        return next(((table, seat) for table, seat in seats if seat is not None), None)

    def order_for_latecomers(self) -> Order:
        """Returns the last deal's order, with the minutes that its tables have left."""
        order = self.in_use[-1].seating.order
        playing = (table.clock for table in self.in_use if table.clock and not table.is_over)
        left = max((clock.seconds_left or 0 for clock in playing), default=0)
        return replace(order, minutes=math.ceil(left / 60)) if left else order

    def deal(
        self, players: Sequence[Player], order: Order, say: Language, anew: bool = True
    ) -> tuple[int, ...]:
        """Returns the ids of as few new tables as hold the players, dealt evenly and at random."""
        order.check()
        if not players:
            raise BadInput(Phrase("server.refused.nobody_to_deal"))
        shuffled = random.sample(players, len(players))
        needed = math.ceil(len(players) / order.seats)
        made, dealt = [], time.time() if anew else self.in_use[-1].seating.dealt
        terms = order.read_terms()
        for at in range(needed):
            seating = Seating(order, tuple(shuffled[at::needed]), dealt)
            table = LiveTable.create(self._records, seating, class_id=self._class_id)
            table.store_new_game(say, *terms)
            made.append(table.id)
        return tuple(made)

    def stored(self, in_use: bool = False) -> list[StoredTable]:
        """Returns every table that the class has had, or only those of the last deal."""
        sql = "SELECT seating, save FROM game_tables WHERE class = ? AND id >= ? ORDER BY id"
        first = min(self._ids, default=0) if in_use else 0
        tables = []
        for seating, save in self._records.run(sql, self._class_id, first):
            with suppress(ValueError, TypeError, msgspec.DecodeError):
                tables.append(StoredTable(msgspec.json.decode(seating, type=Seating), bytes(save)))
        return tables
