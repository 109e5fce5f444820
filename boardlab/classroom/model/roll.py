"""The students of a class."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import BadInput
from boardlab._base.names import alphabetical, read_name, same_name, without_accents
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.records import Records, check_room, new_code, read_code
from boardlab.lesson.results.class_code import new_seat
from boardlab.lesson.work import unpack


class Student(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    nickname: str
    #: With this, they can go on from another device.
    code: str
    #: Their work is stored under this number.
    seat: int
    #: Where they are: a lesson's key, or none for the class's own, and a step of it.
    lesson: str = ""
    step: str = ""
    removed: bool = False
    #: The teacher has not yet let this nickname onto the projector.
    new: bool = False
    #: The teacher wrote it, and the student sees it.
    remark: str = ""
    remark_read: bool = False
    #: False for someone who is known only from the files that they handed in.
    joined: bool = True
    #: Other nicknames that they, or their files, have gone by.
    aliases: tuple[str, ...] = ()


class Roll(Mapping[int, Student]):
    """Every student by id, the removed ones too."""

    def __init__(self, records: Records, class_id: int) -> None:
        self._records, self._class_id = records, class_id
        self.load()

    def __getitem__(self, id: int) -> Student:
        return self._students[id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._students)

    def __len__(self) -> int:
        return len(self._students)

    def load(self) -> None:
        sql = "SELECT id, record FROM students WHERE class = ? ORDER BY id"
        rows = self._records.run(sql, self._class_id)
        self._students: dict[int, Student] = {}
        #: Those whose record could not be read, and was made again from their work.
        self.rebuilt: set[int] = set()
        for id, record in rows:
            try:
                self._students[id] = msgspec.json.decode(record, type=Student)
            except (msgspec.DecodeError, ValueError, TypeError):
                self._students[id] = self._from_work(id)
                self.rebuilt.add(id)

    @property
    def counted(self) -> dict[int, Student]:
        """Those who have not been removed."""
        return {id: student for id, student in self._students.items() if not student.removed}

    def in_order(self) -> list[int]:
        """Returns the ids by nickname, with the removed students last."""
        return sorted(self, key=lambda id: (self[id].removed, alphabetical(self[id].nickname)))

    def find(self, nickname: str) -> int | None:
        wanted = read_name(nickname)
        return next((id for id in self if same_name(self[id].nickname, wanted)), None)

    def answering_to(self, name: str) -> list[int]:
        """Returns the students whose nickname it is, or whose files have carried it."""
        return [
            id
            for id, one in self._students.items()
            if any(same_name(own, name) for own in (one.nickname, *one.aliases))
        ]

    def resembling(self, nickname: str) -> int | None:
        """Returns the student who has gone by this nickname, but for accents, spaces and stops."""
        wanted = _letters(read_name(nickname))
        alike = (
            id
            for id, one in self.counted.items()
            if wanted in map(_letters, (one.nickname, *one.aliases))
        )
        return next(alike, None) if wanted else None

    def recognises(self, id: int, code: str) -> bool:
        return secrets.compare_digest(self[id].code.encode(), read_code(code).encode())

    def free_name(self, nickname: str, own: int | None = None) -> str:
        if self.find(nickname) not in (None, own):
            raise BadInput(Phrase("server.refused.name_taken", name=read_name(nickname)))
        return read_name(nickname)

    def check_room(self) -> None:
        check_room(len(self.counted), limits.STUDENTS_OF_A_CLASS, "students")

    def add(self, nickname: str, joined: bool = True) -> int:
        self.check_room()
        student = Student(self.free_name(nickname), new_code(), new_seat(), new=True, joined=joined)
        sql = "INSERT INTO students VALUES (NULL, ?, ?)"
        id = self._records.insert(sql, self._class_id, msgspec.json.encode(student))
        self._students[id] = student
        return id

    def change(self, id: int, **changes: object) -> None:
        student = replace(self[id], **changes)
        if student != self[id]:
            sql = "UPDATE students SET record = ? WHERE id = ?"
            self._records.run(sql, msgspec.json.encode(student), id)
            self._students[id] = student

    def drop_if_unused(self, id: int) -> None:
        """Delete a student who has never joined, and has neither work nor a remark."""
        sql, student = "SELECT 1 FROM stored WHERE key GLOB ?", self[id]
        has_work = self._records.value(sql, f"{work_folder(self._class_id)}/{id}/*")
        if not (student.joined or student.remark or has_work):
            self.delete(id)

    def delete(self, id: int) -> None:
        self._records.run("DELETE FROM students WHERE id = ?", id)
        del self._students[id]
        self.rebuilt.discard(id)

    def store_of(self, id: int, lesson: str) -> DatabaseStore:
        folder = f"{work_folder(self._class_id)}/{id}/{lesson_folder(lesson)}"
        return DatabaseStore(self._records, folder)

    def _from_work(self, id: int) -> Student:
        """The work that they did in class comes first, as it has their seat."""
        sql = """SELECT CAST(content AS BLOB) FROM stored WHERE key GLOB ?
            ORDER BY key GLOB '*/files/*', modified DESC"""
        for (content,) in self._records.run(sql, f"{work_folder(self._class_id)}/{id}/*"):
            with suppress(BadInput):
                work = unpack(content)
                return Student(work.nickname, new_code(), work.seat)
        return Student(f"#{id}", new_code(), seat=id)


def work_folder(class_id: int) -> str:
    """Returns the folder of the store under which each student's id, then a lesson's key follow."""
    return f"classes/{class_id}/students"


def lesson_folder(key: str) -> str:
    """A store's keys hold no colon, which stands before the board of a teacher's own lesson."""
    return key.replace(":", "~")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, without_accents(name)))
