"""The gradebook's tab: students by lessons, which lead to a student's page and to a lesson's."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.text import Language
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.exercises import (
    SIGNS,
    code_cells,
    exercise_report,
    mark_sign,
    practice_report,
    prediction_report,
)
from boardlab.classroom.dashboard.showing import title_of
from boardlab.classroom.dashboard.student_page import StudentPage
from boardlab.classroom.model.coursework import Coursework, Done
from boardlab.classroom.model.gradebook import Gradebook, Line, gradebook
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.prose import markdown
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import card, grid
from boardlab.ui.screen import Host, action

_MOST_LINES = 200


class GradebookTab(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, served: bool) -> None:
        super().__init__(host, live)
        self._served = served
        #: The id of the student whose page is open, or else the key of the lesson.
        self._student, self._lesson = 0, ""
        self.inner["entry"] = Entry(host, live)

    @action
    def look_at(self, student: int = 0, lesson: str = "") -> None:
        self._student, self._lesson = student, lesson

    def parts(self) -> Mapping[str, Child]:
        say, live = self.say, self.live
        ids = [id for id in live.roll.in_order() if id in live.students]
        id = self._student if self._student in ids else 0
        make = partial(StudentPage, self.host, live, id, self._served) if id else None
        back = button(say("classroom.gradebook.all"), {"type": "look_at"})
        if page := self.nest("student", make, id):
            at = ids.index(id)
            neighbours = {"previous": ids[at - 1], "next": ids[(at + 1) % len(ids)]}
            ways = (
                button(say(f"classroom.gradebook.{way}"), {"type": "look_at", "student": other})
                for way, other in neighbours.items()
            )
            return {"page": el("div.bl-stack", row(back, len(ids) > 1 and ways), page)}
        book = gradebook(live, say.code)
        if lesson := next((one for one in book.marked if one.key == self._lesson), None):
            return {"page": el("div.bl-stack", row(back), _lesson_page(lesson, say))}
        handing_in = card(
            say("classroom.files.title"),
            el("p.bl-muted", say("classroom.files.about")),
            inner_screen("entry"),
            key="entry",
        )
        return {"page": el("div.bl-stack", card(None, self._grid(book)), handing_in)}

    def _grid(self, book: Gradebook) -> Child:
        say, marked, most = self.say, book.marked, book.most_points
        if not book.lines:
            return el("p", say("classroom.gradebook.empty"))

        def heading(lesson: Coursework) -> Child:
            title = title_of(lesson, say)
            return _link(title, lesson=lesson.key) if lesson in marked else title

        def entry(line: Line) -> list[Child]:
            cells = [_cell(one, line.done.get(one), say) for one in book.lessons]
            if not line.student:
                return [line.name, "", *cells]
            points = el("b.bl-figure", f"{line.points}/{most}")
            return [_link(line.name, student=line.student), points, *cells]

        names = (say(f"classroom.column.{name}") for name in ("nickname", "points"))
        few = len(book.lines) <= _MOST_LINES
        shown = [line for line in book.lines if few or line.student]
        table = grid([*names, *map(heading, book.lessons)], map(entry, shown))
        key = (
            el("span", mark_sign(one, say), " ", say(f"classroom.outcome.{one}"))
            for one in (*SIGNS, "none")
        )
        more = say("classroom.gradebook.more", count=len(book.lines) - len(shown))
        return [
            el("div.bl-scrolls", table, tabindex=0),
            bool(marked)
            and [el("p.bl-key", key), el("p.bl-muted", say("classroom.gradebook.key"))],
            not few and el("p.bl-muted", more),
        ]


def _link(label: str, **place: object) -> Child:
    return el("button.bl-link", label, type="button", send={"type": "look_at", **place})


def _cell(lesson: Coursework, done: Done | None, say: Language) -> Child:
    if done is None:
        return "–"
    if done.result and not done.marks:
        return el("span.bl-muted", say("classroom.gradebook.trials", count=done.result.total))
    marks = (done.marks.get(one.name) for one in lesson.inquiry.exercises)
    signs = (mark_sign(mark.outcome if mark else "none", say) for mark in marks)
    return el("span.bl-figure", el("b", f"{done.points}/{lesson.most_points} "), signs)


def _lesson_page(lesson: Coursework, say: Language) -> Child:
    code = [
        el("details", el("summary", lesson.name_of(id)), code_cells(done), key=id)
        for id, done in lesson.everyone(say.code).items()
        if done.code
    ]
    question, exercises = lesson.inquiry.question(say.code), lesson.inquiry.exercises
    answers = exercise_report(say, lesson, named=True), practice_report(say, lesson)
    return [
        el(
            "div.bl-columns",
            card(title_of(lesson, say), markdown(question), prediction_report(say, lesson)),
            bool(exercises) and card(say("classroom.lesson.exercises"), answers),
        ),
        bool(code) and card(say("classroom.gradebook.code"), code),
    ]
