"""A class's work on one lesson, student by student, and the marks that it earns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, NamedTuple, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.store import Stored
from boardlab.classroom.model.roll import Roll, Student
from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import check
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.marks import Mark, mark_of
from boardlab.lesson.merging import merged_answer
from boardlab.lesson.reading import readings
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Result
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session
from boardlab.lesson.work import Attempt, Work, unpack

T = TypeVar("T")

#: The folder of a student's handed-in files, in their store of a lesson.
FILES = "files"


class WorkFile(NamedTuple):
    seat: int
    #: When it was last handed in, in seconds since 1970.
    added: float
    #: None if the stored copy is damaged.
    session: Session | None


@dataclass(frozen=True)
class Done:
    """One student's part in one lesson. A result code or a tally has only its result."""

    result: Result | None
    #: What they did in class, and then each file that they handed in.
    works: Sequence[Work] = ()
    marks: Mapping[str, Mark] = field(default_factory=dict)
    #: By exercise, each wrong answer that is no named slip and its value: 1/2 and 50% are alike.
    unnamed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    practice: int = 0

    @cached_property
    def points(self) -> int:
        """The exercises that were solved without the solution."""
        return sum(mark.unaided for mark in self.marks.values())

    @property
    def prediction(self) -> float | None:
        """The first one counts, as a later one may have been made with the model known."""
        made = [work.prediction for work in self.works]
        made += [self.result.prediction] if self.result and not made else []
        return next((value for value in made if value is not None), None)

    @property
    def reason(self) -> str:
        return next((work.reason for work in self.works if work.prediction is not None), "")

    @property
    def choices(self) -> dict[str, str]:
        return {step: made for work in reversed(self.works) for step, made in work.choices.items()}

    @property
    def code(self) -> list[str]:
        return [cell for work in self.works for cell in work.code.values()]


class Coursework:
    """A lesson with code has only handed-in files. `LiveLesson` adds the work done in class.

    A student's work is read when it is first needed. `load` reads everyone's, step by step.
    """

    def __init__(self, inquiry: Inquiry, roll: Roll, position: int = 0) -> None:
        self.inquiry, self.key, self._roll = inquiry, inquiry.key, roll
        self.played = ClassCode(inquiry.lesson, inquiry.setup, position)
        self._files: dict[int, list[WorkFile]] = {}
        self._memos: dict[tuple[int, str], tuple[object, Any]] = {}

    @property
    def students(self) -> dict[int, Student]:
        """A class plays position 0. Another position has only result codes."""
        return {} if self.played.position else self._roll.counted

    @property
    def most_points(self) -> int:
        """An open question has no right answer, and so no point."""
        return sum(not exercise.is_open for exercise in self.inquiry.exercises)

    @property
    def is_begun(self) -> bool:
        return any(map(self.pieces, self.students))

    def load(self, lang: str = "") -> Iterator[None]:
        """Read what is missing, and with a language work out the marks too, a student a step."""
        for id in self.students:
            if id in self._roll and id not in self._files:
                self.pieces(id)
                yield
            if lang and id in self._roll and not self._is_fresh(id, lang):
                self.done(id, lang)
                yield

    def files(self, id: int) -> list[WorkFile]:
        """Returns those that a student has handed in, the oldest first."""
        if id not in self._files:
            store, files = self._roll.store_of(id, self.key), []
            for key, added in reversed(store.entries(FILES)):
                session = None
                with suppress(BadInput):
                    session = opened(self.inquiry, unpack(store.read(key) or b""))
                files.append(WorkFile(seat_in(key), added, session))
            self._files[id] = files
        return self._files[id]

    def forget_files(self, id: int) -> None:
        self._files.pop(id, None)

    def forget(self, id: int) -> None:
        """All of a student's work is read again when it is next needed."""
        self.forget_files(id)

    def pieces(self, id: int) -> list[Session]:
        """Returns all of a student's readable work on this lesson, the earliest first."""
        return [file.session for file in self.files(id) if file.session]

    def has_damage(self, id: int) -> bool:
        return not all(file.session for file in self.files(id))

    def result_of(self, id: int) -> Result | None:
        return None

    def done(self, id: int, lang: str) -> Done | None:
        return self._memo(id, lang, lambda: self._marked(id, lang))

    def everyone(self, lang: str) -> dict[int, Done]:
        """Returns the work of each student who has begun, by id, in the order of nicknames."""
        students = self.students
        found = ((id, self.done(id, lang)) for id in self._roll.in_order() if id in students)
        return {id: done for id, done in found if done}

    def name_of(self, id: int) -> str:
        return self._roll[id].nickname

    def _marked(self, id: int, lang: str) -> Done | None:
        """The attempts of all pieces are marked as one run, so a file hides no slip in class."""
        if not (pieces := self.pieces(id)):
            return None
        writer, marks, unnamed = self.inquiry.writer(lang), {}, {}
        works = [piece.work for piece in pieces]
        for exercise in self.inquiry.exercises:
            name = exercise.name
            if answers := [work.answers[name] for work in works if name in work.answers]:
                answer = reduce(merged_answer, answers)
                marks[name] = mark = mark_of(exercise, answer, writer)
                unnamed[name] = {
                    one.text: _value(one)
                    for one in answer.attempts
                    if one.text in mark.wrong
                    and not check(exercise, one.text, writer, one.lang).misconception
                }
        practice = sum(one.practice_solved for one in pieces if isinstance(one, SchoolSession))
        return Done(self.result_of(id), works, marks, unnamed, practice)

    def _version(self, id: int) -> object:
        return self._roll[id].nickname, [(one, one.work.changes) for one in self.pieces(id)]

    def _is_fresh(self, id: int, name: str) -> bool:
        return (id, name) in self._memos and self._memos[id, name][0] == self._version(id)

    def _memo(self, id: int, name: str, work_out: Callable[[], T]) -> T:
        """It is kept until the student's work changes, as a teacher's page asks at every click."""
        if not self._is_fresh(id, name):
            self._memos[id, name] = self._version(id), work_out()
        kept: T = self._memos[id, name][1]
        return kept


def opened(inquiry: Inquiry, work: Work) -> Session:
    """Returns a session to read the work from. Raises `BadInput` if it does not fit the lesson."""
    store = _NoStore()
    session = (
        SchoolSession(inquiry, store) if isinstance(inquiry, Activity) else Session(inquiry, store)
    )
    session.sign_in(work)
    return session


def seat_in(key: str) -> int:
    return int(key.rpartition("/")[2].removesuffix(".json"))


def _value(attempt: Attempt) -> str:
    """Returns a whole number as it is, another to three digits, and other text with no spaces."""
    with suppress(BadInput, OverflowError):
        value = readings(attempt.text, attempt.lang or "en")[0].value
        return f"{float(value):.{15 if value.denominator == 1 else 3}g}"
    return "".join(attempt.text.casefold().split())


class _NoStore:
    def read(self, key: str) -> None:
        return None

    def write(self, key: str, content: bytes) -> None:
        pass

    def delete(self, key: str) -> None:
        pass

    def entries(self, folder: str) -> list[Stored]:
        return []
