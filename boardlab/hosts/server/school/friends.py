"""The tables that visitors open for their friends."""

import hashlib
import secrets
from collections.abc import Iterable

from boardlab._base.errors import BadInput
from boardlab._base.names import read_name, same_name
from boardlab._base.text import Phrase
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.records import Records, check_room
from boardlab.classroom.model.table import LiveTable, Player, Seating
from boardlab.hosts.server import limits
from boardlab.hosts.server.school.visitors import long_ago


def own_code(table: LiveTable, seat: int) -> str:
    """Returns the six digits that move a seat to another device. Its browser's id is secret."""
    digest = hashlib.sha256(f"{table.code} {table.players[seat].person}".encode()).digest()
    return f"{int.from_bytes(digest) % 10**6:06}"


class FriendsTables:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._open: dict[int, LiveTable] = {}

    def with_code(self, code: str) -> LiveTable | None:
        id = self._records.value("SELECT id FROM game_tables WHERE code = ?", code)
        if id is not None and id not in self._open:
            self._open[id] = LiveTable(self._records, id)
        return self._open.get(id)

    def of(self, browser: str) -> list[LiveTable]:
        """Where this browser has a seat, the latest first."""
        sql = """SELECT code FROM game_tables
            WHERE class IS NULL AND instr(CAST(seating AS TEXT), ?) ORDER BY modified DESC"""
        found = (self.with_code(code) for (code,) in self._records.run(sql, browser))
        return [table for table in found if table and table.seat_of(browser) is not None]

    def open(self, browser: str, nickname: str, order: Order) -> LiveTable:
        """At a browser's limit, the oldest of its finished games makes room."""
        order.check()
        seating = Seating(order, (Player(browser, read_name(nickname)),))
        own = [table for table in self.of(browser) if table.seat_of(browser) == 0]
        over = [table for table in own if table.is_over]
        if over and len(own) >= limits.FRIENDS_TABLES_OF_A_BROWSER:
            self.delete(over[-1])
            own.remove(over[-1])
        check_room(len(own), limits.FRIENDS_TABLES_OF_A_BROWSER, "own_tables")
        self._make_room()
        table = LiveTable.create(self._records, seating, code=self._records.free_code())
        return self._open.setdefault(table.id, table)

    def sit_down(self, table: LiveTable, browser: str, nickname: str) -> None:
        if table.seat_of(browser) is not None:
            return
        name = read_name(nickname)
        if table.shared is not None or len(table.players) >= table.seating.order.seats:
            raise BadInput(Phrase("server.refused.table_full"))
        if any(same_name(name, player.name) for player in table.players):
            raise BadInput(Phrase("server.refused.name_taken", name=name))
        table.set_players([*table.players, Player(browser, name)])

    def give_seat_back(self, table: LiveTable, browser: str, nickname: str, code: str) -> bool:
        """Returns False if the nickname is another device's, and the code is not that seat's."""
        name = read_name(nickname)
        for seat, player in enumerate(table.players):
            if same_name(name, player.name) and table.seat_of(browser) is None:
                if not secrets.compare_digest(own_code(table, seat).encode(), code.encode()):
                    return False
                table.change_player(seat, person=browser)
        return True

    def _make_room(self) -> None:
        """On a full server, the finished game that was left longest ago makes room."""
        count = self._records.value("SELECT count(*) FROM game_tables WHERE class IS NULL")
        if count >= limits.FRIENDS_TABLES:
            sql = """SELECT code FROM game_tables WHERE class IS NULL
                AND instr(CAST(save AS TEXT), '"game_over"') ORDER BY modified LIMIT 1"""
            finished = [code for (code,) in self._records.run(sql)]
            self.delete_all(finished)
            check_room(count - len(finished), limits.FRIENDS_TABLES, "tables")

    def delete(self, table: LiveTable) -> None:
        self._records.run("DELETE FROM game_tables WHERE id = ?", table.id)
        self._open.pop(table.id).close()
        table.seating = Seating(table.seating.order, ())
        table.watchers.notify()

    def delete_all(self, codes: Iterable[str]) -> None:
        """A table that nobody has open is deleted without loading its game."""
        with self._records.transaction():
            for code in codes:
                id = self._records.value("SELECT id FROM game_tables WHERE code = ?", code)
                if id in self._open:
                    self.delete(self._open[id])
                self._records.run("DELETE FROM game_tables WHERE id = ?", id)

    def left_behind(self) -> list[str]:
        """Returns the codes of the long untouched tables at which no teacher has a seat."""
        sql = """SELECT code FROM game_tables WHERE class IS NULL AND modified < ? AND NOT EXISTS (
            SELECT 1 FROM visitors WHERE has_taught AND instr(CAST(seating AS TEXT), browser))"""
        return [code for (code,) in self._records.run(sql, long_ago())]

    def tidy_up(self) -> bool:
        """Unload the tables that nobody looks at. Returns whether there was any."""
        unwatched = [table for table in self._open.values() if not table.watchers]
        for table in unwatched:
            self._open.pop(table.id).close()
        return bool(unwatched)
