"""Teachers and students, and the browsers that they are signed in on."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from boardlab._base.names import read_name
from boardlab.classroom.model.records import FORGET_BROWSERS, Records, check_room
from boardlab.hosts.server import limits

_OWNER = 1
#: A teacher's session ends within a school day, unless she asks to be remembered.
SESSION_SECONDS = 6 * 3600
REMEMBERED_SECONDS = 180 * 24 * 3600
_ONE_TIME_SECONDS = 600
_HOUR = 3600


class Teacher(NamedTuple):
    id: int
    name: str
    key: str

    @property
    def is_owner(self) -> bool:
        return self.id == _OWNER

    @property
    def owns_as(self) -> str:
        """The owner's classes are those of the notebook's dashboard on the same machine."""
        return "" if self.is_owner else f"teacher-{self.id}"


class Membership(NamedTuple):
    student: int
    class_name: str
    class_code: str


class Teachers:
    def __init__(self, records: Records) -> None:
        self._records = records
        #: The teacher of each one-time key, and the monotonic time at which it lapses.
        self._one_time: dict[str, tuple[int, float]] = {}
        if self.get(_OWNER) is None:
            records.run("INSERT INTO teachers VALUES (?, '', ?)", _OWNER, _new_key())

    @property
    def owner(self) -> Teacher:
        return self.all()[0]

    def all(self) -> list[Teacher]:
        return [Teacher(*row) for row in self._records.run("SELECT * FROM teachers ORDER BY id")]

    def get(self, id: int | None) -> Teacher | None:
        rows = self._records.run("SELECT * FROM teachers WHERE id = ?", id)
        return Teacher(*rows[0]) if rows else None

    def one_time_key(self, teacher: Teacher) -> str:
        """Returns a key that signs one browser in, within the next minutes."""
        self._one_time[key := _new_key()] = teacher.id, time.monotonic() + _ONE_TIME_SECONDS
        return key

    def with_key(self, key: str) -> Teacher | None:
        id, lapses = self._one_time.pop(key, (None, 0))
        if lapses > time.monotonic():
            return self.get(id)
        given = key.encode(errors="replace")
        return next((t for t in self.all() if secrets.compare_digest(t.key.encode(), given)), None)

    def invite(self, name: str) -> None:
        check_room(len(self.all()), limits.TEACHERS, "teachers")
        self._records.run("INSERT INTO teachers VALUES (NULL, ?, ?)", read_name(name), _new_key())

    def renew_key(self, id: int) -> None:
        """The old link stops working, and so does every browser that came in by it."""
        with self._records.transaction():
            self._records.run("UPDATE teachers SET key = ? WHERE id = ?", _new_key(), id)
            self.sign_out_everywhere(id)

    def sign_out_everywhere(self, id: int) -> None:
        self._records.run("UPDATE browsers SET teacher = NULL WHERE teacher = ?", id)


@dataclass(frozen=True)
class Browser:
    """Known by the hash of its cookie. Who it is comes from the database at every look."""

    id: str
    records: Records

    @property
    def teacher(self) -> Teacher | None:
        sql = """SELECT t.* FROM browsers b JOIN teachers t ON t.id = b.teacher
            WHERE b.id = ? AND teacher_until > ?"""
        rows = self.records.run(sql, self.id, time.time())
        return Teacher(*rows[0]) if rows else None

    @property
    def student(self) -> tuple[int, int] | None:
        """The ids of the class and of the student."""
        rows = self.records.run(
            "SELECT class, s.id FROM browsers b JOIN students s ON s.id = student WHERE b.id = ?",
            self.id,
        )
        return rows[0] if rows else None

    @property
    def memberships(self) -> dict[int, Membership]:
        """Who it is in each class that it has joined, by the id of the class."""
        sql = """SELECT class, student, name, code FROM devices JOIN students s ON s.id = student
            JOIN classes c ON c.id = class JOIN live_classes l ON l.id = class
            WHERE browser = ? AND NOT removed ORDER BY name"""
        return {id: Membership(*rest) for id, *rest in self.records.run(sql, self.id)}

    @property
    def is_remembered(self) -> bool:
        sql = "SELECT teacher_until FROM browsers WHERE id = ?"
        return bool((self.records.value(sql, self.id) or 0) > time.time() + SESSION_SECONDS)

    def sign_in_teacher(self, teacher: int | None, remember: bool = False) -> None:
        seconds = REMEMBERED_SECONDS if remember else SESSION_SECONDS
        with self.records.transaction():
            self._set("teacher", teacher)
            sql = "UPDATE browsers SET teacher_until = ? WHERE id = ?"
            self.records.run(sql, time.time() + seconds, self.id)

    def sign_in_student(self, student: int) -> None:
        with self.records.transaction():
            self.records.run("INSERT OR IGNORE INTO devices VALUES (?, ?)", self.id, student)
            self._set("student", student)

    def sign_out_student(self, student: int) -> None:
        with self.records.transaction():
            sql = "DELETE FROM devices WHERE browser = ? AND student = ?"
            self.records.run(sql, self.id, student)
            self._set("student", None)

    def _set(self, column: str, who: int | None) -> None:
        with self.records.transaction():
            self.records.run("INSERT OR IGNORE INTO browsers (id) VALUES (?)", self.id)
            self.records.run(f"UPDATE browsers SET {column} = ? WHERE id = ?", who, self.id)
            self.records.run(FORGET_BROWSERS)


class Enrolments:
    """It counts each browser's new pupils, so that signing out and joining cannot fill a class."""

    def __init__(self) -> None:
        self._recent: list[tuple[float, str, int]] = []

    @contextmanager
    def counting(self, browser: str, class_id: int) -> Iterator[None]:
        """The block enrols a pupil. It is refused if this browser has just enrolled several."""
        now = time.monotonic()
        self._recent = [entry for entry in self._recent if entry[0] > now - _HOUR]
        count = sum(entry[1:] == (browser, class_id) for entry in self._recent)
        check_room(count, limits.NEW_STUDENTS_AN_HOUR, "new_students")
        yield
        self._recent.append((now, browser, class_id))


def _new_key() -> str:
    return secrets.token_urlsafe(18)
