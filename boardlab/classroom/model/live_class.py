"""A class on the server: its code, its students, and what the teacher has it do."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

import msgspec
from msgspec.structs import replace

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import BadInput
from boardlab._base.names import read_name, same_name
from boardlab._base.observers import Observers
from boardlab._base.store import Store
from boardlab._base.text import Language, Phrase
from boardlab.classroom.classes import Classes
from boardlab.classroom.model import limits
from boardlab.classroom.model.lesson import LiveLesson, Pace
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.presence import Presence
from boardlab.classroom.model.records import (
    FORGET_BROWSERS,
    Records,
    check_room,
    new_code,
    read_code,
)
from boardlab.classroom.model.roll import Student
from boardlab.classroom.model.table import Player
from boardlab.classroom.model.tables import ClassTables
from boardlab.lesson.results.class_code import new_seat
from boardlab.lesson.steps import STEPS

Slide = Literal["code", "data", "exercises"]
#: A pause of this age was left on at the bell, and must not shut anyone out of their homework.
FORGOTTEN_PAUSE_SECONDS = 30 * 60


class Plan(msgspec.Struct, frozen=True):
    doing: Literal["lesson", "tables"] = "lesson"
    #: The key of the lesson that was picked last, and the pace of each that has been.
    lesson: str = "1"
    paces: dict[str, Pace] = msgspec.field(default_factory=lambda: {"1": Pace()})
    paused: bool = False
    paused_at: float = 0
    door_open: bool = True
    slide: Slide = "code"
    names_hidden: bool = False
    #: The student whose reason is on the projector.
    quoted: int | None = None
    #: The ids of the tables in use. Earlier ones are kept, for the export.
    tables: tuple[int, ...] = ()


class LiveClass:
    def __init__(self, records: Records, classes: Classes, id: int) -> None:
        self.records, self._classes, self.id = records, classes, id
        self.kept = classes.get(id)
        sql = "SELECT code, plan FROM live_classes WHERE id = ?"
        if not records.run(sql, self.id):
            plan = msgspec.json.encode(Plan())
            records.run(
                "INSERT INTO live_classes VALUES (?, ?, ?)", self.id, records.free_code(), plan
            )
        [(self.code, plan)] = records.run(sql, self.id)
        self.plan = msgspec.json.decode(plan, type=Plan)
        rows = records.run("SELECT id, record FROM students WHERE class = ?", self.id)
        #: The removed ones too.
        self.roll = {id: msgspec.json.decode(record, type=Student) for id, record in rows}
        #: Students' pages, which hear of the plan; and teachers', which hear of everything.
        self.watchers, self.overseers = Observers(), Observers()
        self.poolers = Observers()
        self.presence = Presence(self.overseers.notify)
        self._lessons: dict[str, LiveLesson] = {}
        self.tables = ClassTables(records, id, self.overseers.notify)
        self.tables.follow(self.plan.tables, self._tables_wait)

    def change(self, **changes: object) -> None:
        plan = replace(self.plan, **changes)
        sql = "UPDATE live_classes SET plan = ? WHERE id = ?"
        self.records.run(sql, msgspec.json.encode(plan), self.id)
        self._follow(plan)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        plan, roll = self.plan, dict(self.roll)
        try:
            with self.records.transaction():
                yield
        except BaseException:
            self.roll = roll
            self._follow(plan)
            raise

    def _follow(self, plan: Plan) -> None:
        self.plan = plan
        for key, lesson in self._lessons.items():
            lesson.set_pace(plan.paces[key])
        self.tables.follow(plan.tables, self._tables_wait)
        self.notify_all()

    def rename_class(self, name: str) -> None:
        self._classes.rename(self.id, name)
        self.kept.name = self._classes.get(self.id).name
        self.notify_all()

    def erase(self) -> None:
        self._classes.erase(self.id)
        with self.records.transaction(erasing=True):
            self.records.run(FORGET_BROWSERS)
        self.close()
        self.notify_all()

    def notify_all(self) -> None:
        self.watchers.notify()
        self.overseers.notify()

    def close(self) -> None:
        self.tables.close()

    # Students

    @property
    def students(self) -> dict[int, Student]:
        return {id: student for id, student in self.roll.items() if not student.removed}

    def find(self, nickname: str) -> int | None:
        wanted = read_name(nickname)
        return next((id for id, one in self.roll.items() if same_name(one.nickname, wanted)), None)

    def recognises(self, id: int, code: str) -> bool:
        given = read_code(code).encode()
        return secrets.compare_digest(self.roll[id].code.encode(), given)

    def enrol(self, nickname: str) -> int:
        if not self.plan.door_open:
            raise BadInput(Phrase("server.refused.door_closed"))
        check_room(len(self.students), limits.STUDENTS_OF_A_CLASS, "students")
        student = Student(self._free_name(nickname), new_code(), new_seat())
        sql = "INSERT INTO students VALUES (NULL, ?, ?)"
        id = self.records.insert(sql, self.id, msgspec.json.encode(student))
        self.roll[id] = student
        self._seat_all()
        self.overseers.notify()
        return id

    def move(self, id: int, lesson: str, step: str) -> None:
        self._change_student(id, lesson=lesson, step=step)
        self.overseers.notify()

    def rename(self, id: int, nickname: str) -> None:
        name = self._free_name(nickname, id)
        if found := self.tables.place_of(id):
            found[0].rename(found[1], name)
        self._change_student(id, nickname=name)
        self._seat_all()
        self.notify_all()

    def set_removed(self, id: int, removed: bool) -> None:
        """Their work is kept, and counts again if they are brought back."""
        self._change_student(id, removed=removed)
        if found := self.tables.place_of(id):
            found[0].change_player(found[1], excused=removed)
        self._seat_all()
        self.notify_all()

    def store_of(self, id: int, folder: str) -> Store:
        return DatabaseStore(self.records, f"classes/{self.id}/students/{id}/{folder}")

    def _free_name(self, nickname: str, own: int | None = None) -> str:
        if self.find(nickname) not in (None, own):
            raise BadInput(Phrase("server.refused.name_taken", name=read_name(nickname)))
        return read_name(nickname)

    def _change_student(self, id: int, **changes: object) -> None:
        student = replace(self.roll[id], **changes)
        sql = "UPDATE students SET record = ? WHERE id = ?"
        self.records.run(sql, msgspec.json.encode(student), id)
        self.roll[id] = student

    # Lessons

    def lesson(self, key: str) -> LiveLesson:
        if key not in self._lessons:
            lesson = LiveLesson(key, self.plan.paces[key], self.kept, self.records.call_later)
            lesson.seat(self.students, partial(self.store_of, folder=key))
            lesson.watchers.add(self.overseers.notify)
            lesson.poolers.add(self.poolers.notify)
            self._lessons[key] = lesson
        return self._lessons[key]

    def lesson_of(self, id: int) -> str:
        """The key of the lesson that a student has in front of them; "" at the tables."""
        if self.roll[id].lesson in self.homework:
            return self.roll[id].lesson
        return self.plan.lesson if self.plan.doing == "lesson" else ""

    def step_of(self, id: int) -> str:
        """Whoever has not predicted stays at the question, and catches up once they have."""
        student, key = self.roll[id], self.lesson_of(id)
        placed = student.lesson in ("", key) and student.step in STEPS
        predicted = key and self.lesson(key).sessions[id].gate_open
        return student.step if placed and predicted else next(iter(STEPS))

    def set_paused(self, paused: bool) -> None:
        self.change(paused=paused, paused_at=time.time())

    def is_held(self, id: int) -> bool:
        forgotten = time.time() - self.plan.paused_at > FORGOTTEN_PAUSE_SECONDS
        return self.plan.paused and not (forgotten and self.lesson_of(id) in self.homework)

    def pick_lesson(self, key: str) -> None:
        self._teach(lesson=key, paces={key: Pace()} | self.plan.paces, quoted=None)

    def set_pace(self, **changes: object) -> None:
        key, paces = self.plan.lesson, self.plan.paces
        self.change(paces=paces | {key: replace(paces[key], **changes)})

    def gather(self, step: str) -> None:
        """Open a step, and turn every student's page to it."""
        with self._all_or_nothing():
            for id in self.students:
                self._change_student(id, lesson=self.plan.lesson, step=step)
            self.set_pace(opened=self.plan.paces[self.plan.lesson].opened | {step})
            self.change(doing="lesson")

    @property
    def homework(self) -> list[str]:
        return [key for key, pace in self.plan.paces.items() if pace.homework]

    def _teach(self, **changes: object) -> None:
        """Fetch those who are at their homework. The rest keep their step, in the same lesson."""
        key = self.plan.lesson
        with self._all_or_nothing():
            for id, student in self.roll.items():
                stays = changes.get("lesson", key) == key and student.lesson in ("", key)
                self._change_student(id, lesson="", step=student.step if stays else "")
            self.change(**changes)

    def _seat_all(self) -> None:
        for key, lesson in self._lessons.items():
            lesson.seat(self.students, partial(self.store_of, folder=key))

    # Tables

    def deal(self, ids: Sequence[int], order: Order, say: Language, anew: bool) -> None:
        players = [Player(id, self.roll[id].nickname) for id in ids]
        with self._all_or_nothing():
            made = self.tables.deal(players, order, say, anew)
            if anew:
                self._teach(doing="tables", tables=made)
            else:
                self.change(tables=(*self.plan.tables, *made))

    def switch_to(self, doing: str) -> None:
        self._teach(doing=doing)

    @property
    def _tables_wait(self) -> bool:
        return self.plan.paused or self.plan.doing != "tables"
