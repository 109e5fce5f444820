"""One student through the term: the teacher's remark, every lesson, and the games."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from boardlab._base.text import Language, Phrase
from boardlab.classroom.dashboard import game_marks
from boardlab.classroom.dashboard.exercises import SIGNS, code_cells, marked_answer, outcome_key
from boardlab.classroom.dashboard.inbox import FileScreen
from boardlab.classroom.dashboard.showing import shown, title_of
from boardlab.classroom.model import limits, table_report
from boardlab.classroom.model.coursework import Coursework, Done, WorkFile
from boardlab.classroom.model.gradebook import Gradebook, Line
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.table_report import Deal, StoredTable
from boardlab.classroom.model.work_files import WorkFiles
from boardlab.lesson.activity import Activity
from boardlab.lesson.marks import Mark
from boardlab.ui.behaviours import slot
from boardlab.ui.markup import Child, button, el, labelled, row
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.panels import Fields, card
from boardlab.ui.screen import Host, action


class StudentPage(FileScreen):
    def __init__(
        self, host: Host, live: LiveClass, served: bool, shown: Callable[[], tuple[Gradebook, Line]]
    ) -> None:
        super().__init__(host, live)
        self._shown, self._served, self._games = shown, served, Offloaded(host, _games)
        #: 0 for someone who has sent only result codes or tallies.
        self._id = id = shown()[1].student or 0
        self._tables = [
            table
            for table in live.tables.stored()
            if any(player.person == id for player in table.seating.players)
        ]
        #: The seat of the file whose deletion waits to be confirmed.
        self._doomed = 0

    @action
    def remark(self, fields: Fields) -> None:
        remark = fields.get("remark", "").strip()[: limits.REMARK_LETTERS]
        with self.live.changing():
            id = self._id or self.live.roll.add(self._shown()[1].name, joined=False)
            self.live.roll.change(id, remark=remark, remark_read=False)
        self.notice = Phrase("classroom.gradebook.saved")

    @action
    def ask_to_delete(self, seat: int = 0) -> None:
        self._doomed = seat

    @action
    def delete_file(self, lesson: str, seat: int) -> None:
        WorkFiles(self.live).delete(lesson, seat)

    def parts(self) -> Mapping[str, Child]:
        say, (book, line) = self.say, self._shown()
        points = say("classroom.gradebook.points", points=line.points, most=book.most_points)
        outcomes = {kind: count for kind in SIGNS if (count := line.outcomes[kind])}
        begun = [one for one in book.lessons if one in line.done or self._files(one)]
        missing = " · ".join(title_of(one, say) for one in book.lessons if one not in begun)
        summary = card(
            line.name,
            bool(outcomes) and [el("p", points), outcome_key(say, outcomes)],
            missing and el("p", say("classroom.gradebook.not_begun", lessons=missing)),
            self._remark(),
        )
        lessons = (
            card(title_of(one, say), self._work(one, line.done.get(one)), key=one.played.code())
            for one in begun
        )
        games = bool(self._tables) and card(say("classroom.tab.tables"), slot("games"))
        return {"page": el("div.bl-stack", summary, el("div.bl-flow", lessons, games))}

    def slow_parts(self) -> Mapping[str, Child]:
        if not self._tables:
            return {}
        games = self._games(self._tables, self.say.code)
        lines = [
            el("div", el("h3", game_marks.heading(deal)), game_marks.cell(deal, self._id, self.say))
            for deal in games or ()
        ]
        return {"games": self.say("live.counting") if games is None else lines}

    def _files(self, lesson: Coursework) -> list[WorkFile]:
        return lesson.files(self._id) if self._id else []

    def _remark(self) -> Child:
        say, student = self.say, self.live.roll.get(self._id)
        words = say.section("classroom.gradebook")
        box = el(
            "textarea.bl-input",
            name="remark",
            rows=2,
            maxlength=limits.REMARK_LETTERS,
            value=student.remark if student else "",
        )
        read = (
            student is not None
            and student.remark_read
            and el("span.bl-muted", words["remark_read"])
        )
        reaches_them = student and (self._served or student.joined)
        return el(
            "form.bl-stack",
            labelled(words["remark" if reaches_them else "own_remark"], box),
            row(button(say("server.save"), None), read),
            send={"type": "remark"},
        )

    def _work(self, lesson: Coursework, done: Done | None) -> Child:
        say, found = self.say, lesson.inquiry
        files = [self._file(lesson, one) for one in self._files(lesson)]
        if done is None:
            return files
        facts = {"prediction": shown(found, done.prediction, say)}
        if isinstance(found, Activity) and done.result:
            facts["trials"] = f"{done.result.total}/{found.tries}"
            facts["result"] = shown(found, found.estimate(done.result.row(found.outcomes)), say)
            for step, name in (("table", "before"), ("table_again", "after")):
                if found.dilemma and (choice := done.choices.get(step)):
                    facts[name] = found.dilemma.label(choice, say.code)
        if done.practice:
            facts["practice"] = say.number(done.practice)
        listed = (
            el("span", f"{say(f'classroom.column.{name}')}: ", el("b", value))
            for name, value in facts.items()
        )
        writer = found.writer(say.code)
        exercises = (
            el("li", writer.tree(one.ask), _answer(done.marks.get(one.name), say))
            for one in found.exercises
        )
        return [
            el("p.bl-key", listed),
            done.reason and el("blockquote", done.reason),
            bool(done.marks) and el("ol.bl-exercises", exercises),
            bool(done.code) and [el("h3", say("classroom.gradebook.code")), code_cells(done)],
            files,
        ]

    def _file(self, lesson: Coursework, file: WorkFile) -> Child:
        say, about = self.say, {"lesson": lesson.key, "seat": file.seat}
        words = say.section("classroom.files")
        if self._doomed == file.seat:
            deleting = [
                button(words["delete_now"], {"type": "delete_file", **about}),
                button(say("server.cancel"), {"type": "ask_to_delete"}),
            ]
        else:
            deleting = [button(words["delete"], {"type": "ask_to_delete", "seat": file.seat})]
        name = file.session.work.nickname if file.session else "?"
        label = say("classroom.files.handed_in", day=date.fromtimestamp(file.added), name=name)
        whose = self.whose(words["whose"], lesson.key, file.seat, self._id)
        return el(
            "details", el("summary", label), el("div.bl-fields", whose, deleting), key=file.seat
        )


def _answer(mark: Mark | None, say: Language) -> Child:
    if mark is None:
        return el("p.bl-muted", say("classroom.outcome.none"))
    # A chosen option is its own misconception, and stands above already.
    slips = (words for words in mark.misconceptions if words not in mark.wrong)
    return [marked_answer(say, mark), [el("p.bl-muted", words) for words in slips]]


def _games(tables: Sequence[StoredTable], lang: str) -> list[Deal]:
    deals = (deal for table in tables for deal in table_report.report([table], lang))
    return [deal._replace(counted=[]) for deal in deals]
