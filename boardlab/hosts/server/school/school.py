"""All that one server holds."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from boardlab.classroom.classes import Classes, SchoolClass
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import FORMATS, Records, check_room
from boardlab.hosts.server import limits
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.friends import FriendsTables
from boardlab.hosts.server.school.people import Enrolments, Teacher, Teachers
from boardlab.hosts.server.school.visitors import Visitors


class School:
    def __init__(self, folder: Path, addresses: Addresses) -> None:
        self.records, self.addresses = Records(folder, _call_later), addresses
        Classes(self.records)
        self.records.migrate("server", FORMATS)
        self.teachers = Teachers(self.records)
        self.visitors, self.enrolments = Visitors(self.records), Enrolments()
        self.friends = FriendsTables(self.records)
        #: Told when who may do what has changed.
        self.watchers = self.records.access
        self._live: dict[int, LiveClass] = {}
        self.visitors_allowed = bool(
            self.records.value("SELECT value FROM settings WHERE name = 'visitors'")
        )

    def allow_visitors(self, allowed: bool) -> None:
        self.records.run("REPLACE INTO settings VALUES ('visitors', ?)", allowed)
        self.visitors_allowed = allowed
        self.watchers.notify()

    def classes_of(self, teacher: Teacher) -> list[SchoolClass]:
        return Classes(self.records, teacher.owns_as).all()

    def new_class(self, teacher: Teacher, name: str) -> int:
        check_room(len(self.classes_of(teacher)), limits.CLASSES_OF_A_TEACHER, "classes")
        return Classes(self.records, teacher.owns_as).create(name).id

    def class_of(self, teacher: Teacher, id: str | None) -> LiveClass | None:
        own = (kept.id for kept in self.classes_of(teacher) if str(kept.id) == id)
        return self.live_class(next(own, None))

    def class_with_code(self, code: str) -> LiveClass | None:
        sql = "SELECT id FROM live_classes WHERE code = ?"
        return self.live_class(self.records.value(sql, code))

    def live_class(self, id: int | None) -> LiveClass | None:
        owner = self.records.value("SELECT owner FROM classes WHERE id = ? AND NOT removed", id)
        if id is None or owner is None:
            return None
        if id not in self._live:
            self._live[id] = LiveClass(self.records, Classes(self.records, owner), id)
        return self._live[id]

    def dismiss(self, teacher: Teacher) -> None:
        """Their classes go with them."""
        for kept in self.classes_of(teacher):
            if live := self.live_class(kept.id):
                live.erase()
        self.records.run("DELETE FROM teachers WHERE id = ?", teacher.id)
        self.watchers.notify()

    def tidy_up(self) -> None:
        for live in list(self._live.values()):
            if not (live.watchers or live.overseers):
                self._live.pop(live.id).close()
        self.friends.tidy_up()


def _call_later(seconds: float, function: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, function)
