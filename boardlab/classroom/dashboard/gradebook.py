"""The gradebook's tab: students by lessons, which lead to a student's page and to a lesson's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from boardlab._base.text import Language
from boardlab.classroom.dashboard import game_marks
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.exercises import (
    SIGNS,
    code_cells,
    exercise_report,
    mark_sign,
    outcome_key,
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
from boardlab.ui.screen import Host, Message, action

_MOST_LINES = 200
_Person = tuple[str, int]


@dataclass
class Bookmark:
    """Whose page is open, by name and place among namesakes; or else which lesson's."""

    person: _Person = ("", 0)
    lesson: str = ""


class GradebookTab(ClassScreen):
    #: What a student's page shows. It is drawn after this screen, which has just worked it out.
    _open: tuple[Gradebook, Line]

    def __init__(self, host: Host, live: LiveClass, served: bool, at: Bookmark) -> None:
        """`at` outlives this screen, which is closed while marks in a new language are read."""
        super().__init__(host, live)
        self._served, self._at = served, at
        self._games = game_marks.GameMarks(host, live.tables)
        self.inner["entry"] = Entry(host, live)

    @action
    def look_at(self, name: str = "", place: int = 0, lesson: str = "") -> None:
        self._at.person, self._at.lesson = (name, place), lesson

    def parts(self) -> Mapping[str, Child]:
        say, book = self.say, gradebook(self.live, self.say.code, _MOST_LINES)
        people = _people(book)
        make = partial(StudentPage, self.host, self.live, self._served, lambda: self._open)
        if line := people.get(self._at.person):
            self._open = book, line
        page = self.nest(
            "student", make if line else None, (self._at.person, line and line.student)
        )
        back = button(say("classroom.gradebook.all"), {"type": "look_at"})
        if page:
            order = list(people)
            at = order.index(self._at.person)
            neighbours = {"previous": order[at - 1], "next": order[(at + 1) % len(order)]}
            ways = (
                button(say(f"classroom.gradebook.{way}"), _opening(other))
                for way, other in neighbours.items()
            )
            return _turned_to(self._at.person, row(back, len(order) > 1 and ways), page)
        if lesson := next((one for one in book.marked if one.key == self._at.lesson), None):
            return _turned_to(lesson.key, row(back), _lesson_page(lesson, say))
        about = el("p.bl-muted", say("classroom.files.about"))
        handing_in = card(None, about, inner_screen("entry"), key="entry")
        return {"page": el("div.bl-stack", handing_in, card(None, self._grid(book, people)))}

    def _grid(self, book: Gradebook, people: Mapping[_Person, Line]) -> Child:
        say, marked, most = self.say, book.marked, book.most_points
        if not people:
            return el("p", say("classroom.gradebook.empty"))
        deals = self._games.deals(say.code)

        def heading(lesson: Coursework) -> Child:
            title, send = title_of(lesson, say), {"type": "look_at", "lesson": lesson.key}
            return _link(title, send) if lesson in marked else title

        def entry(person: _Person, line: Line) -> list[Child]:
            remark = line.student and self.live.roll[line.student].remark
            name = [_link(line.name, _opening(person)), remark and el("span", " ✉", title=remark)]
            points = bool(line.student and most) and el("b.bl-figure", f"{line.points}/{most}")
            lessons = (_cell(one, line.done.get(one), say) for one in book.lessons)
            games = (game_marks.cell(deal, line.student, say) for deal in deals)
            return [name, points, *lessons, *games]

        few = len(people) <= _MOST_LINES and not book.left_out
        rows = [entry(*pair) for pair in people.items() if few or pair[1].student]
        hidden = sum(len(line.done) for line in book.lines if not line.student) + book.left_out
        more = not few and say("classroom.gradebook.more", count=hidden)
        if marked:
            means = (one in marked and _mean(one, book, say) for one in book.lessons)
            rows.append([el("b", say("classroom.gradebook.mean")), "", *means, *[""] * len(deals)])
        names = (say(f"classroom.column.{name}") for name in ("nickname", "points"))
        table = grid([*names, *map(heading, book.lessons), *map(game_marks.heading, deals)], rows)
        has_open = any(one.is_open for lesson in marked for one in lesson.inquiry.exercises)
        key = outcome_key(say, {one: None for one in SIGNS if one != "open" or has_open})
        return [
            bool(marked) and [key, el("p.bl-muted", say("classroom.gradebook.key"))],
            el("div.bl-scrolls.bl-gradebook", table, tabindex=0, data_scrolls=True),
            more and el("p.bl-muted", more),
            self._games.is_counting and el("p.bl-muted", say("live.counting"), role="status"),
        ]


def _people(book: Gradebook) -> dict[_Person, Line]:
    """Result codes of several seats may carry one nickname, so a name alone finds no line."""
    people, seen = {}, Counter[str]()
    for line in book.lines:
        people[line.name, seen[line.name]] = line
        seen[line.name] += 1
    return people


def _opening(person: _Person) -> Message:
    return {"type": "look_at", "name": person[0], "place": person[1]}


def _link(label: str, send: Message) -> Child:
    return el("button.bl-link", label, type="button", send=send)


def _turned_to(page: object, *content: Child) -> Mapping[str, Child]:
    return {"page": el("div.bl-stack", content, does="top", props=page)}


def _mean(lesson: Coursework, book: Gradebook, say: Language) -> Child:
    """Returns the mean points of those who have begun the lesson."""
    begun = (line.done[lesson] for line in book.lines if line.student and lesson in line.done)
    mean = fmean(done.points for done in begun if done.works)
    return el("b.bl-figure", f"{say.number(mean, 1)}/{lesson.most_points}")


def _cell(lesson: Coursework, done: Done | None, say: Language) -> Child:
    if done is None:
        return "–"
    if done.result and not done.marks:
        kind = "trials" if done.result.total else "predicted"
        return el("span.bl-muted", say(f"classroom.gradebook.{kind}", count=done.result.total))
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
    answers = exercise_report(say, lesson), practice_report(say, lesson)
    return [
        el(
            "div.bl-columns",
            card(title_of(lesson, say), markdown(question), prediction_report(say, lesson)),
            bool(exercises) and card(say("classroom.lesson.exercises"), answers),
        ),
        bool(code) and card(say("classroom.gradebook.code"), code),
    ]
