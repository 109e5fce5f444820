"""All that one server holds."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import Records
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.friends import FriendsTables
from boardlab.hosts.server.school.people import Enrolments, Teacher, Teachers
from boardlab.hosts.server.school.visitors import Visitors
from boardlab.lesson.editor.written import WrittenLessons


class School:
    def __init__(self, folder: Path, addresses: Addresses) -> None:
        self.records, self.addresses = Records(folder, _call_later, serving=True), addresses
        self.classes = Classes(self.records)
        self.teachers = Teachers(self.records)
        self.visitors, self.enrolments = Visitors(self.records), Enrolments()
        self.friends = FriendsTables(self.records)
        #: Told when who may do what has changed.
        self.watchers = self.records.access
        self.visitors_allowed = bool(
            self.records.value("SELECT value FROM settings WHERE name = 'visitors'")
        )

    def allow_visitors(self, allowed: bool) -> None:
        self.records.run("REPLACE INTO settings VALUES ('visitors', ?)", allowed)
        self.visitors_allowed = allowed
        self.watchers.notify()

    def classes_of(self, teacher: Teacher) -> Classes:
        return self.classes.of(teacher.owns_as)

    def class_with_code(self, code: str) -> LiveClass | None:
        sql = "SELECT id FROM live_classes WHERE code = ?"
        return self.classes.of_anyone(self.records.value(sql, code))

    def dismiss(self, teacher: Teacher) -> None:
        """Their classes and lessons go with them, the removed ones too."""
        classes = self.classes_of(teacher)
        for listed in classes.all(removed=None):
            classes.erase(listed.id)
        WrittenLessons(teacher.owns_as).erase_all()
        with self.records.transaction(erasing=True):
            self.records.run("DELETE FROM teachers WHERE id = ?", teacher.id)
        self.watchers.notify()

    def tidy_up(self) -> bool:
        """Unload what nobody looks at. Returns whether there was any."""
        return any([self.classes.close_unwatched(), self.friends.tidy_up()])


def _call_later(seconds: float, function: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, function)
