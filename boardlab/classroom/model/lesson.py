"""One lesson of one class: the teacher's pace, each student's work, and all the results."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from boardlab._base.observers import Observers
from boardlab._base.timers import Debounced
from boardlab.classroom.model.handed_in import HandedIn
from boardlab.classroom.model.plan import Pace
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.roll import Roll, Student
from boardlab.lesson.activity import Activity, Counts
from boardlab.lesson.marks import Mark
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.pooling import Group, grouped
from boardlab.lesson.results.result import Result
from boardlab.lesson.school import SchoolSession

T = TypeVar("T")

#: Students see the class's counts grow at this pace.
_POOLING_SECONDS = 3


class LiveLesson:
    """A student's work is read when it is first needed. `load` reads everyone's, step by step."""

    def __init__(
        self, activity: Activity, position: int, roll: Roll, handed_in: HandedIn, records: Records
    ) -> None:
        self.activity, self.key, self.pace = activity, activity.key, Pace()
        self.played = ClassCode(activity.lesson, activity.setup, position)
        #: Notified of each change in a student's work.
        self.watchers = Observers()
        #: Notified, at a slower pace, when the class's counts have changed.
        self.poolers = Observers()
        self._roll, self._handed_in, self._backlog = roll, handed_in, records.backlog
        self._pool_soon = Debounced(records.call_later, _POOLING_SECONDS, self._pool)
        self._sessions: dict[int, SchoolSession] = {}
        self._memos: dict[tuple[int, str], tuple[object, Any]] = {}
        self._grouped: tuple[list[Result], Group | None] = [], None
        #: None until a student has asked for them.
        self._counts: list[Counts] | None = None

    def follow(self, pace: Pace) -> None:
        """Take up a change of the class: its pace, its roll or its handed-in results."""
        students, paced = self._students(), pace != self.pace
        self.pace = pace
        self._sessions = {id: one for id, one in self._sessions.items() if id in students}
        if self._counts is not None:
            self._pool()
        for id, session in self._sessions.items():
            if session.work.nickname != students[id].nickname:
                session.join(students[id].nickname, students[id].seat, self.played.setup)
            elif paced:
                session.notify()

    def close(self) -> None:
        self._pool_soon.cancel()

    def load(self, lang: str = "") -> Iterator[None]:
        """Do what is missing for `group`, and with a language for `marks` too, a little a step."""
        yield from self._handed_in.load()
        for id in self._students():
            if id not in self._sessions and not self._roll[id].removed:
                self.result_of(id)
                yield
            if lang and id in self._sessions and not self._is_fresh(id, f"marks in {lang}"):
                self.marks(id, lang)
                self.practice_solved(id)
                yield

    def session(self, id: int) -> SchoolSession:
        if id not in self._sessions:
            student, room = self._roll[id], _StudentsView(self)
            session = SchoolSession(self.activity, self._roll.store_of(id, self.key), room)
            room.session = session
            session.join(student.nickname, student.seat, self.played.setup)
            session.watchers.add(self._work_changed)
            self._sessions[id] = session
        return self._sessions[id]

    @property
    def sessions(self) -> dict[int, SchoolSession]:
        """Of every student who is counted, in the order in which they joined."""
        return {id: self.session(id) for id in self._students()}

    def result_of(self, id: int) -> Result | None:
        session = self.session(id)
        return self._memo(id, "result", session.result) if session.gate_open else None

    def results(self) -> list[Result]:
        """Returns the students' live results, and then those that were handed in."""
        live = filter(None, map(self.result_of, self._students()))
        return [*live, *self._handed_in.results(self.played)]

    def group(self) -> Group | None:
        """Returns the results as they are counted: on every page, on the wall and in the export."""
        if (results := self.results()) != self._grouped[0]:
            self._grouped = results, grouped(results).get(self.played)
        return self._grouped[1]

    def counts(self) -> Sequence[Counts]:
        if self._counts is None:
            self._counts = []
            self._pool()
        return self._counts

    def marks(self, id: int, lang: str) -> list[Mark]:
        return self._memo(id, f"marks in {lang}", lambda: self.session(id).marks(lang))

    def practice_solved(self, id: int) -> int:
        return self._memo(id, "practice", lambda: self.session(id).practice_solved)

    def is_open(self, step: str) -> bool:
        return self.pace.homework or step in self.pace.opened

    def _students(self) -> dict[int, Student]:
        """A live class plays position 0. Results of another position can only be handed in."""
        return {} if self.played.position else self._roll.counted

    def _version(self, id: int) -> object:
        work = self.session(id).work
        return work.changes, work.nickname

    def _is_fresh(self, id: int, name: str) -> bool:
        return (id, name) in self._memos and self._memos[id, name][0] == self._version(id)

    def _memo(self, id: int, name: str, work_out: Callable[[], T]) -> T:
        """It is kept until the student's work changes, as a teacher's page asks at every click."""
        if not self._is_fresh(id, name):
            self._memos[id, name] = self._version(id), work_out()
        kept: T = self._memos[id, name][1]
        return kept

    def _work_changed(self) -> None:
        if self._counts is not None:
            self._pool_soon()
        self.watchers.notify()

    def _pool(self) -> None:
        if self._backlog.run(self, self.load(), self._pool):
            group = self.group()
            counts: list[Counts] = list(group.played_seats) if group else []
            if counts != self._counts:
                self._counts = counts
                self.poolers.notify()


class _StudentsView:
    """The `Classroom` of one student's session."""

    session: SchoolSession

    def __init__(self, lesson: LiveLesson) -> None:
        self._lesson = lesson

    @property
    def model_revealed(self) -> bool:
        """Whoever missed the lesson, and does it as homework, makes the first move unaided."""
        work, pace = self.session.work, self._lesson.pace
        return pace.revealed and (not pace.homework or bool(work.choices or work.answers))

    @property
    def self_paced(self) -> bool:
        return self._lesson.pace.homework

    def is_open(self, step: str) -> bool:
        return self._lesson.is_open(step)

    def counts(self) -> Sequence[Counts]:
        return self._lesson.counts()
