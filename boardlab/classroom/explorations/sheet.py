"""A student's prediction and answers in an exploration. A public method is a button's action."""

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase
from boardlab.classroom.authoring.names import writer_for
from boardlab.classroom.lessons.source import source
from boardlab.classroom.lessons.typed import MAX_LENGTH, readings
from boardlab.classroom.page.panel import Fields
from boardlab.classroom.results.class_code import new_seat
from boardlab.classroom.student import work as store
from boardlab.classroom.student.session import teachers_number
from boardlab.classroom.student.work import MAX_REASON, Answer, Work


class Sheet:
    def __init__(self, number: int, lang: str) -> None:
        self.source = source(number)
        if self.source.prediction is None:
            raise BadInput(f"Lesson {number} is no exploration: open it with classroom.lesson.")
        self.prediction = self.source.prediction
        self.writer = writer_for(number, lang)
        self.say = self.writer.say
        self.work = Work(lesson=number, seat=new_seat(), nickname="")
        #: Proposed, and not locked yet.
        self.guess: float | None = None
        self._reason = ""
        self.unsaved: Phrase | str = ""

    @property
    def is_open(self) -> bool:
        return self.work.prediction is not None or self.work.opened

    def written(self, value: float) -> str:
        if self.prediction.kind == "chance":
            return self.say.percent(value)
        return self.say.number(value, int(value != int(value)))

    def catch_up(self) -> None:
        """Take up what another kernel has done with this work since."""
        self.work = store.later_than(self.work) or self.work

    def recall(self, fields: Fields) -> None:
        """After a restart of the kernel, the browser's tab names the work that it had."""
        if not self.work.changes and fields["value"].isdecimal():
            self.work = store.kept(self.work.lesson, int(fields["value"])) or self.work

    def propose(self, fields: Fields) -> None:
        self._check_unlocked()
        typed = readings(fields["guess"], self.say.code)[0]
        bare = typed.step is not None and not typed.percent and typed.value >= 1
        value = typed.value / 100 if self.prediction.kind == "chance" and bare else typed.value
        if not 0 <= value <= self.prediction.most:
            least, most = self.written(0), self.written(self.prediction.most)
            raise BadInput(Phrase("lesson.predict.range", least=least, most=most))
        self.guess, self._reason = float(value), fields.get("reason", "").strip()[:MAX_REASON]

    def rethink(self, fields: Fields) -> None:
        self.guess = None

    def lock(self, fields: Fields) -> None:
        self._check_unlocked()
        self.work.prediction, self.work.reason, self.guess = self.guess, self._reason, None
        self._keep()

    def open_gate(self, fields: Fields) -> None:
        self._check_teacher(fields["number"])
        self.work.opened, self.guess = True, None
        self._keep()

    def unlock(self, fields: Fields) -> None:
        self._check_teacher(fields["number"])
        self.work.prediction, self.work.opened, self.work.model_shown = None, False, False
        self._keep()

    def show_model(self, fields: Fields) -> None:
        self.work.model_shown = self.is_open
        self._keep()

    def answer(self, fields: Fields) -> None:
        self._record(fields["value"], fields["answer"])

    def choose(self, fields: Fields) -> None:
        name, _, place = fields["value"].partition(" ")
        self._record(name, place)

    def solution(self, fields: Fields) -> None:
        if answer := self.work.answers.get(fields["value"]):
            answer.solution_shown = True
            self._keep()

    def _record(self, name: str, text: str) -> None:
        if self.is_open and text.strip():
            answer = self.work.answers.setdefault(name, Answer())
            answer.text = text[: MAX_LENGTH + 1]
            answer.attempts += 1
            self._keep()

    def _check_unlocked(self) -> None:
        if self.is_open:
            raise BadInput(Phrase("lesson.shut.locked"))

    def _check_teacher(self, number: str) -> None:
        if number.strip() != teachers_number(self.work.lesson):
            raise BadInput(Phrase("lesson.teacher.wrong_number"))

    def _keep(self) -> None:
        self.work.changes += 1
        try:
            store.keep(self.work)
            self.unsaved = ""
        except BoardlabError as error:
            self.unsaved = error.message
