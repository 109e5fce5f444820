"""One lesson of one class: the teacher's pace, and every student's session."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec

from boardlab._base.observers import Observers
from boardlab._base.store import Store
from boardlab._base.timers import CallLater, Debounced
from boardlab.classroom.classes import SchoolClass
from boardlab.classroom.model.roll import Student
from boardlab.lesson.activity import LESSONS, Activity, Counts
from boardlab.lesson.catalogue import activity
from boardlab.lesson.marks import Mark
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Result
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.steps import STEPS

T = TypeVar("T")

#: Students see the class's counts grow at this pace.
_POOLING_SECONDS = 3


class Pace(msgspec.Struct, frozen=True):
    opened: frozenset[str] = frozenset({next(iter(STEPS))})
    revealed: bool = False
    #: Every step is open, also while the class is at something else.
    homework: bool = False


def experiments() -> dict[str, Activity]:
    """What a teacher can pick, by the key that it is stored under: "3", "8-us"."""
    return {
        f"{number}-{setup}".rstrip("-"): activity(number, setup)
        for number in LESSONS
        for setup in activity(number).setups
    }


class LiveLesson:
    """The `Classroom` of its sessions. `kept` holds the results that a teacher has added."""

    def __init__(self, key: str, pace: Pace, kept: SchoolClass, call_later: CallLater) -> None:
        number, _, setup = key.partition("-")
        self.key, self.pace = key, pace
        self.activity = activity(int(number), setup)
        self.played = ClassCode(int(number), setup)
        self.sessions: dict[int, SchoolSession] = {}
        #: Told of each change in a student's work.
        self.watchers = Observers()
        #: Told, at a slower pace, when the class's counts have changed.
        self.poolers = Observers()
        self._pool_soon = Debounced(call_later, _POOLING_SECONDS, self._pool)
        self._kept = kept
        self._tallies: list[Result] = []
        self._counts: list[Counts] = []
        self._memos: dict[tuple[int, str], tuple[object, Any]] = {}
        self.reread_tallies()

    def seat(self, students: Mapping[int, Student], store: Callable[[int], Store]) -> None:
        """Have a session for just these students, under their present nicknames."""
        self.sessions = {id: session for id, session in self.sessions.items() if id in students}
        for id, student in students.items():
            if id not in self.sessions:
                self.sessions[id] = SchoolSession(self.played.lesson, store(id), self)
                self.sessions[id].watchers.add(self._work_changed)
            elif self.sessions[id].work.nickname == student.nickname:
                continue
            self.sessions[id].join(student.nickname, student.seat, self.played.setup)
        self._pool()

    def set_pace(self, pace: Pace) -> None:
        if pace != self.pace:
            self.pace = pace
            self._pool()
            for session in self.sessions.values():
                session.notify()

    def reread_tallies(self) -> None:
        tallies = [result for result in self._kept.results() if result.played == self.played]
        if tallies != self._tallies:
            self._tallies = tallies
            self._work_changed()

    def students_results(self) -> list[Result]:
        return [
            self._memo(id, "result", session.result)
            for id, session in self.sessions.items()
            if session.gate_open
        ]

    def results(self) -> list[Result]:
        return self.students_results() + self._tallies

    def marks(self, id: int, lang: str) -> list[Mark]:
        return self._memo(id, f"marks in {lang}", lambda: self.sessions[id].marks(lang))

    @property
    def model_revealed(self) -> bool:
        return self.pace.revealed

    @property
    def self_paced(self) -> bool:
        return self.pace.homework

    def is_open(self, step: str) -> bool:
        return self.pace.homework or step in self.pace.opened

    def counts(self) -> Sequence[Counts]:
        return self._counts

    def _memo(self, id: int, name: str, work_out: Callable[[], T]) -> T:
        """Kept until a student's work changes, as a teacher's page asks for all at every click."""
        work = self.sessions[id].work
        version = work.changes, work.nickname
        if (id, name) not in self._memos or self._memos[id, name][0] != version:
            self._memos[id, name] = version, work_out()
        kept: T = self._memos[id, name][1]
        return kept

    def _work_changed(self) -> None:
        self._pool_soon()
        self.watchers.notify()

    def _pool(self) -> None:
        counts: list[Counts] = [session.counts for session in self.sessions.values()]
        counts += [tuple(tally.row(self.activity.outcomes)) for tally in self._tallies]
        if counts != self._counts:
            self._counts = counts
            self.poolers.notify()
