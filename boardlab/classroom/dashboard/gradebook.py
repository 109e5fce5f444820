"""The gradebook's tab: students by lessons, and a page for each student."""

from collections.abc import Mapping

from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.exercises import SIGNS, mark_sign
from boardlab.classroom.dashboard.showing import heading
from boardlab.classroom.model import limits
from boardlab.classroom.model.gradebook import Done, Line, gradebook, most_points
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.ui.markup import Child, button, el, labelled, row
from boardlab.ui.panels import Fields, card, grid
from boardlab.ui.screen import action

_MOST_LINES = 200


class Gradebook(ClassScreen):
    #: The id of the student whose page is open.
    _student: int | None = None

    @action
    def look_at(self, id: int | None = None) -> None:
        self._student = id and self.student(id)

    @action
    def remark(self, id: int, fields: Fields) -> None:
        remark = fields.get("remark", "").strip()[: limits.REMARK_LETTERS]
        self.live.change_students([self.student(id)], remark=remark)
        self.notice = Phrase("classroom.gradebook.saved")

    def parts(self) -> Mapping[str, Child]:
        say, lines = self.say, gradebook(self.live, self.say.code)
        students = [line for line in lines if line.student]
        if line := next((one for one in students if one.student == self._student), None):
            return {"page": self._page_of(line, students)}
        if not (lessons := self.live.lessons()):
            return {"page": card(None, el("p", say("classroom.gradebook.empty")))}
        most = sum(map(most_points, lessons))
        headings = [
            say("classroom.column.nickname"),
            *(heading(lesson.played, say) for lesson in lessons),
            say("classroom.column.points"),
        ]
        shown = lines if len(lines) <= _MOST_LINES else students
        table = grid(headings, (self._line(line, lessons, most) for line in shown))
        key = (
            el("span", mark_sign(one, say), " ", say(f"classroom.outcome.{one}")) for one in SIGNS
        )
        more = len(lines) - len(shown)
        return {
            "page": card(
                None,
                bool(students) and el("p.bl-key", key),
                el("div.bl-scrolls", table, tabindex=0),
                more > 0 and el("p.bl-muted", say("classroom.gradebook.more", count=more)),
            )
        }

    def _line(self, line: Line, lessons: list[LiveLesson], most: int) -> list[Child]:
        cells = [self._cell(lesson, line.done.get(lesson)) for lesson in lessons]
        if not line.student:
            return [line.name, *cells, ""]
        points = sum(done.points for done in line.done.values())
        name = button(line.name, {"type": "look_at", "id": line.student})
        return [name, *cells, el("b.bl-figure", f"{points}/{most}")]

    def _cell(self, lesson: LiveLesson, done: Done | None) -> Child:
        say = self.say
        if done is None:
            return "–"
        if not done.marks:
            return el("span.bl-muted", say("classroom.gradebook.trials", count=done.result.total))
        signs = (mark_sign(mark.outcome, say) for mark in done.marks)
        return el("span.bl-figure", el("b", f"{done.points}/{most_points(lesson)} "), signs)

    def _page_of(self, line: Line, students: list[Line]) -> Child:
        say, words, at = self.say, self.say.section("classroom.gradebook"), students.index(line)
        assert line.student is not None
        neighbours = {"previous": students[at - 1], "next": students[(at + 1) % len(students)]}
        ways = (
            button(words[way], {"type": "look_at", "id": to.student})
            for way, to in neighbours.items()
        )
        box = el(
            "textarea.bl-input",
            name="remark",
            rows=2,
            maxlength=limits.REMARK_LETTERS,
            value=self.live.roll[line.student].remark,
        )
        form = el(
            "form.bl-stack",
            labelled(words["remark"], box),
            button(say("server.save"), None),
            send={"type": "remark", "id": line.student},
            key=line.student,
        )
        return el(
            "div.bl-stack",
            row(button(words["all"], {"type": "look_at"}), len(students) > 1 and ways),
            card(line.name, form),
            (
                card(heading(lesson.played, say), self._work(lesson, line.done.get(lesson)))
                for lesson in self.live.lessons()
            ),
        )

    def _work(self, lesson: LiveLesson, done: Done | None) -> Child:
        say, found = self.say, lesson.activity
        if done is None:
            return el("p.bl-muted", say("classroom.gradebook.not_begun"))
        result, session = done.result, done.session
        values = result.prediction, found.estimate(result.row(found.outcomes))
        prediction, estimate = ("–" if one is None else found.show(one, say.code) for one in values)
        facts = {
            "prediction": prediction,
            "trials": f"{result.total}/{found.tries}",
            "result": estimate,
        }
        if session:
            for step, name in (("table", "before"), ("table_again", "after")):
                if choice := session.work.choices.get(step):
                    facts[name] = found.dilemma.label(choice, say.code)
            if session.practice_solved:
                facts["practice"] = say.number(session.practice_solved)
        listed = (
            el("span", f"{say(f'classroom.column.{name}')}: ", el("b", value))
            for name, value in facts.items()
        )
        writer, marks = found.writer(say.code), {mark.exercise: mark for mark in done.marks}

        def answer(name: str) -> Child:
            if (mark := marks.get(name)) is None:
                return el("p.bl-muted", say("classroom.outcome.none"))
            earlier = [text for text in mark.wrong if mark.right or text != mark.answer]
            outcome = say(f"classroom.outcome.{mark.outcome}")
            return [
                el("p", mark_sign(mark.outcome, say), " ", el("b", mark.answer), f" ({outcome})"),
                bool(earlier)
                and el(
                    "p.bl-muted", say("classroom.gradebook.earlier", answers=" | ".join(earlier))
                ),
                [el("p.bl-muted", words) for words in mark.misconceptions],
            ]

        exercises = (el("li", writer.tree(one.ask), answer(one.name)) for one in found.exercises)
        return [
            el("p.bl-key", listed),
            session and session.work.reason and el("blockquote", session.work.reason),
            bool(marks) and el("ol.bl-exercises", exercises),
        ]
