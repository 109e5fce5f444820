"""One lesson of one class: the teacher's pace, each student's work, and all the results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from boardlab._base.observers import Observers
from boardlab._base.timers import Debounced
from boardlab.classroom.model.coursework import Coursework
from boardlab.classroom.model.handed_in import HandedIn
from boardlab.classroom.model.plan import Pace
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.roll import Roll
from boardlab.lesson.activity import Activity, Counts
from boardlab.lesson.results.pooling import Group, grouped
from boardlab.lesson.results.result import Result
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session

#: Students see the class's counts grow at this pace.
_POOLING_SECONDS = 3


class LiveLesson(Coursework):
    def __init__(
        self, activity: Activity, position: int, roll: Roll, handed_in: HandedIn, records: Records
    ) -> None:
        super().__init__(activity, roll, position)
        self.activity, self.pace = activity, Pace()
        #: Notified of each change in a student's work.
        self.watchers = Observers()
        #: Notified, at a slower pace, when the class's counts have changed.
        self.poolers = Observers()
        self._handed_in, self._backlog = handed_in, records.backlog
        self._pool_soon = Debounced(records.call_later, _POOLING_SECONDS, self._pool)
        self._sessions: dict[int, SchoolSession] = {}
        self._grouped: tuple[list[Result], Group | None] = [], None
        #: None until a student has asked for them.
        self._counts: list[Counts] | None = None

    def follow(self, pace: Pace) -> None:
        """Take up a change of the class: its pace, its roll or its handed-in results."""
        students, paced = self.students, pace != self.pace
        self.pace = pace
        self._sessions = {id: one for id, one in self._sessions.items() if id in students}
        if self._counts is not None:
            self._pool()
        for id, session in self._sessions.items():
            if session.work.nickname != students[id].nickname:
                session.join(students[id].nickname, session.seat, self.played.setup)
            elif paced:
                session.notify()

    def close(self) -> None:
        self._pool_soon.cancel()

    def load(self, lang: str = "") -> Iterator[None]:
        yield from self._handed_in.load()
        yield from super().load(lang)
        for id in self.students:
            if (id, "result") not in self._memos and id in self._roll:
                self.result_of(id)
                yield

    def session(self, id: int) -> SchoolSession:
        if id not in self._sessions:
            student, room = self._roll[id], _StudentsView(self)
            session = SchoolSession(self.activity, self._roll.store_of(id, self.key), room)
            room.session = session
            # Work that came from a student's duplicate keeps the seat that it was begun under.
            seat = next(iter(session.works.seats()), student.seat)
            session.join(student.nickname, seat, self.played.setup)
            session.watchers.add(self._work_changed)
            self._sessions[id] = session
        return self._sessions[id]

    def forget(self, id: int) -> None:
        super().forget(id)
        self._sessions.pop(id, None)

    @property
    def is_begun(self) -> bool:
        return bool(self._handed_in.results(self.played)) or super().is_begun

    def pieces(self, id: int) -> list[Session]:
        session, files = self.session(id), super().pieces(id)
        return [session, *files] if session.gate_open else files

    def has_damage(self, id: int) -> bool:
        return bool(self.session(id).damage) or super().has_damage(id)

    def result_of(self, id: int) -> Result | None:
        return self._memo(id, "result", lambda: self._first_result(id))

    def results(self) -> list[Result]:
        """Returns a result for each student who has begun, and then the codes and tallies."""
        return [*self.students_results(), *self._handed_in.results(self.played)]

    def students_results(self) -> list[Result]:
        return list(filter(None, map(self.result_of, self.students)))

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

    def is_open(self, step: str) -> bool:
        return self.pace.homework or step in self.pace.opened

    def _first_result(self, id: int) -> Result | None:
        """A student counts once: by their first prediction, and their first work with tries."""
        results = [one.result() for one in self.pieces(id) if isinstance(one, SchoolSession)]
        if not results:
            return None
        first = next((one for one in results if one.total), results[0])
        guess = next((one.prediction for one in results if one.prediction is not None), None)
        return replace(first, nickname=self.name_of(id), prediction=guess, position=0)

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
