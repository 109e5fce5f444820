"""Students by lessons: what each has done, whether live or handed in."""

from collections import defaultdict
from typing import NamedTuple

from boardlab._base.names import alphabetical
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.marks import Mark
from boardlab.lesson.results.result import Result
from boardlab.lesson.school import SchoolSession


class Done(NamedTuple):
    """One student's part in one lesson. A code or a tally has no session, and so no marks."""

    result: Result
    session: SchoolSession | None
    marks: list[Mark]

    @property
    def points(self) -> int:
        """The exercises that were solved without the solution."""
        return sum(mark.unaided for mark in self.marks)


class Line(NamedTuple):
    name: str
    #: None for someone who has only handed results in.
    student: int | None
    done: dict[LiveLesson, Done]


def gradebook(live: LiveClass, lang: str) -> list[Line]:
    """Returns a line for each student, by name. A handed-in result goes to its nickname's line."""
    lines = {id: Line(student.nickname, id, {}) for id, student in live.students.items()}
    by_name: defaultdict[str, list[Line]] = defaultdict(list)
    for line in lines.values():
        by_name[line.name.casefold()].append(line)
    for lesson in live.lessons():
        sessions, group = lesson.sessions, lesson.group()
        seats = {session.seat: id for id, session in sessions.items()}
        for result in group.counted if group else ():
            if id := seats.get(result.seat):
                lines[id].done[lesson] = Done(result, sessions[id], lesson.marks(id, lang))
                continue
            namesakes = by_name[result.nickname.casefold()]
            if not namesakes or lesson in namesakes[-1].done:
                namesakes.append(Line(result.nickname, None, {}))
            namesakes[-1].done[lesson] = Done(result, None, [])
    everyone = (line for namesakes in by_name.values() for line in namesakes)
    return sorted(everyone, key=lambda line: alphabetical(line.name))


def most_points(lesson: LiveLesson) -> int:
    """An open question has no right answer, and so no point."""
    return sum(not exercise.is_open for exercise in lesson.activity.exercises)
