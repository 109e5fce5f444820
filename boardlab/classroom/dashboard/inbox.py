"""What became of the work files that were just handed in, and whose each of them is."""

from collections.abc import Mapping, Sequence

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.showing import title_of
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.work_files import Handed, Placed, WorkFiles
from boardlab.lesson.results.table_reading import first_few
from boardlab.ui.markup import Child, button, el, labelled, select
from boardlab.ui.screen import action

_MOST_NOTES = 40


class FileScreen(ClassScreen):
    """It lets the teacher say whose a handed-in file is."""

    @action
    def give_file(self, lesson: str, seat: int, value: str) -> None:
        if not value.isdecimal() or len(value) > 18:
            raise BadInput(Phrase("base.bad_message"))
        student = WorkFiles(self.live).move(lesson, seat, int(value) and self.student(int(value)))
        self.file_moved(lesson, seat, student)

    def file_moved(self, lesson: str, seat: int, student: int) -> None:
        self.notice = Phrase("classroom.files.moved", name=self.live.roll[student].nickname)

    def whose(self, label: str, lesson: str, seat: int, student: int) -> Child:
        roll = self.live.roll
        choices = {id: roll[id].nickname for id in roll.in_order()}
        choices[0] = self.say("classroom.files.someone_new")
        live = {"type": "give_file", "lesson": lesson, "seat": seat}
        return labelled(label, select(f"whose {lesson} {seat}", student, choices, live=live))


class Inbox(FileScreen):
    _placed: Sequence[Placed] = ()

    def take(self, files: Sequence[Handed]) -> None:
        self._placed = WorkFiles(self.live).add(files) if files else ()

    @action
    def dismiss(self) -> None:
        self._placed = [one._replace(in_doubt=False) for one in self._placed]

    def file_moved(self, lesson: str, seat: int, student: int) -> None:
        super().file_moved(lesson, seat, student)
        self._placed = [
            one._replace(student=student)
            if (one.file.key, one.file.work.seat) == (lesson, seat)
            else one
            for one in self._placed
        ]

    def parts(self) -> Mapping[str, Child]:
        say, roll = self.say, self.live.roll
        kept = [one for one in self._placed if one.student in roll]
        by_outcome: dict[str, list[str]] = {}
        for one in kept:
            outcome = "removed" if roll[one.student].removed else one.outcome
            by_outcome.setdefault(outcome, []).append(roll[one.student].nickname)
        told = (
            say(
                f"classroom.files.{kind}",
                count=len(names),
                names=first_few([*dict.fromkeys(names)]),
            )
            for kind, names in by_outcome.items()
        )
        refused = [
            el("p.bl-warning", f"{self._label(one)}: {say.show(one.cause)}")
            for one in self._placed
            if one.outcome == "refused"
        ]
        doubts = [
            self.whose(self._label(one), one.file.key, one.file.work.seat, one.student)
            for one in [one for one in kept if one.in_doubt][:_MOST_NOTES]
        ]
        question = bool(doubts) and el(
            "div.bl-warning",
            el("p", say("classroom.files.in_doubt")),
            el("div.bl-fields", doubts, button(say("classroom.files.fine"), {"type": "dismiss"})),
        )
        # A lesson with code has no tab of its own, so its files must not seem to vanish.
        lessons = dict.fromkeys(self.live.coursework(one.file.key) for one in kept)
        titles = [title_of(one, say) for one in lessons if not isinstance(one, LiveLesson)]
        where = [say("classroom.files.in_gradebook", lessons=titles)] * bool(titles)
        report = el("p", " ".join([*told, *where]), role="status")
        page = el("div.bl-stack", report, refused[:_MOST_NOTES], question)
        return {"page": bool(self._placed) and page}

    def _label(self, placed: Placed) -> str:
        lesson = title_of(self.live.coursework(placed.file.key), self.say)
        return f"{placed.file.work.nickname} · {lesson}"
