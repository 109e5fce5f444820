"""Making one student of two, when someone has come back under another nickname."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.coursework import FILES
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.roll import work_folder
from boardlab.classroom.model.table import Seating


def merge_students(live: LiveClass, duplicate: int, into: int) -> None:
    """Give a student all the work, games and devices of a duplicate, who leaves the roll."""
    records, roll = live.records, live.roll
    if duplicate == into:
        raise BadInput(Phrase("base.bad_message"))
    with live.changing():
        if live.plan.doing == "tables" and live.tables.place_of(duplicate):
            raise BadInput(Phrase("classroom.roll.at_a_table", name=roll[duplicate].nickname))
        _move_work(live, duplicate, into)
        _move_seats(live, duplicate, into)
        for table in ("browsers", "devices"):
            sql = f"UPDATE OR IGNORE {table} SET student = ? WHERE student = ?"
            records.run(sql, into, duplicate)
        gone, kept = roll[duplicate], roll[into]
        roll.change(
            into,
            joined=kept.joined or gone.joined,
            remark=f"{kept.remark}\n{gone.remark}".strip()[: limits.REMARK_LETTERS],
            remark_read=kept.remark_read and not gone.remark,
            aliases=(*kept.aliases, *gone.aliases, gone.nickname),
        )
        roll.delete(duplicate)
        for lesson in live.used():
            lesson.forget(into)
    records.access.notify()


def _move_work(live: LiveClass, duplicate: int, into: int) -> None:
    """Where both did a lesson in class, the duplicate's work becomes a handed-in file."""
    source, target = (f"{work_folder(live.id)}/{id}/" for id in (duplicate, into))
    sql = "SELECT substr(key, length(?1) + 1) FROM stored WHERE key GLOB ?1 || '*'"
    begun = {key.rpartition("/")[0] for (key,) in live.records.run(sql, target)}
    for (key,) in live.records.run(sql, source):
        folder, _, file = key.rpartition("/")
        if folder in begun and not folder.endswith("/damaged"):
            folder = f"{key.partition('/')[0]}/{FILES}"
        moving = "UPDATE OR REPLACE stored SET key = ? WHERE key = ?"
        live.records.run(moving, f"{target}{folder}/{file}", source + key)


def _move_seats(live: LiveClass, duplicate: int, into: int) -> None:
    live.tables.close()
    for id, row in live.records.run("SELECT id, seating FROM game_tables WHERE class = ?", live.id):
        with suppress(ValueError, TypeError, msgspec.DecodeError):
            seating = msgspec.json.decode(row, type=Seating)
            players = tuple(
                replace(one, person=into) if one.person == duplicate else one
                for one in seating.players
            )
            packed = msgspec.json.encode(replace(seating, players=players))
            live.records.run("UPDATE game_tables SET seating = ? WHERE id = ?", packed, id)
