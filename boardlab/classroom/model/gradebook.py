"""Students by lessons: what each has done, whether live or handed in."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from boardlab._base.names import alphabetical
from boardlab.classroom.model.coursework import Coursework, Done
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass


class Line(NamedTuple):
    name: str
    #: None for someone who has sent only result codes or tallies.
    student: int | None
    done: dict[Coursework, Done]

    @property
    def points(self) -> int:
        return sum(done.points for done in self.done.values())

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(mark.outcome for done in self.done.values() for mark in done.marks.values())


class Gradebook(NamedTuple):
    lessons: list[Coursework]
    lines: list[Line]
    #: How many results have no line.
    left_out: int = 0

    @property
    def most_points(self) -> int:
        return sum(lesson.most_points for lesson in self.marked)

    @property
    def marked(self) -> Sequence[Coursework]:
        """Those at which somebody could earn points. Result codes and tallies earn none."""
        return [one for one in self.lessons if any(map(one.pieces, one.students))]


def gradebook(live: LiveClass, lang: str, most_others: float = math.inf) -> Gradebook:
    """Returns a line for each student, by name. A code or a tally goes to its nickname's line.

    Past `most_others` lines for nicknames that are no student's, results are only counted.
    """
    lines = {id: Line(student.nickname, id, {}) for id, student in live.students.items()}
    by_name: defaultdict[str, list[Line]] = defaultdict(list)
    for id, student in live.students.items():
        for name in (student.nickname, *student.aliases):
            by_name[name.casefold()].append(lines[id])
    lessons, others = [one for one in live.used() if one.is_begun], list[Line]()
    left_out = 0
    for lesson in lessons:
        seats = set()
        for id, done in lesson.everyone(lang).items():
            lines[id].done[lesson] = done
            seats |= {work.seat for work in done.works}
        group = lesson.group() if isinstance(lesson, LiveLesson) else None
        for result in group.counted if group else ():
            if result.seat not in seats:
                namesakes = by_name[result.nickname.casefold()]
                if not namesakes or lesson in namesakes[-1].done:
                    if len(others) >= most_others:
                        left_out += 1
                        continue
                    others.append(Line(result.nickname, None, {}))
                    namesakes.append(others[-1])
                namesakes[-1].done[lesson] = Done(result)
    everyone = sorted([*lines.values(), *others], key=lambda line: alphabetical(line.name))
    return Gradebook(lessons, everyone, left_out)
