"""What a student can do in a lesson, and what stays shut until a prediction is locked."""

import hashlib
from collections.abc import Sequence
from fractions import Fraction

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.text import Phrase
from boardlab.classroom.lessons.activity import Activity, activity
from boardlab.classroom.lessons.source import Exercise
from boardlab.classroom.lessons.tries import Roller, Try
from boardlab.classroom.lessons.typed import MAX_LENGTH, readings
from boardlab.classroom.results.class_code import ClassCode, new_seat
from boardlab.classroom.results.result import MAX_TRIES, Result
from boardlab.classroom.student import work as store
from boardlab.classroom.student.work import MAX_MYSTERY_ROLLS, MAX_REASON, Answer, Move, Work


def teachers_number(lesson: int) -> str:
    """Opens a lesson's gate. It is printed in the guide: it stops a stray click, and no more."""
    digest = hashlib.blake2b(f"gate {lesson}".encode(), digest_size=4).digest()
    return str(1000 + int.from_bytes(digest) % 9000)


class Desk:
    """One lesson at one computer. Every change is written to disk at once."""

    def __init__(self, lesson: int) -> None:
        self.activity = activity(lesson)
        self.lesson = self.activity.lesson
        self.tries: list[Try] = []
        #: Why the last change could not be written, if it could not. The lesson goes on.
        self.unsaved: Phrase | str = ""
        self._work: Work | None = None

    @property
    def seated(self) -> bool:
        return self._work is not None

    @property
    def work(self) -> Work:
        if self._work is None:
            raise BadInput(Phrase("lesson.shut.no_name"))
        return self._work

    @property
    def gate_open(self) -> bool:
        return self.seated and (self.work.prediction is not None or self.work.opened)

    @property
    def model_shown(self) -> bool:
        return self.gate_open and self.work.model_shown

    @property
    def tries_left(self) -> int:
        return self.activity.tries - len(self.tries)

    @property
    def seed(self) -> int:
        return _seed(self.work)

    def new_work(self, nickname: str, class_code: str = "") -> Work:
        """Checked, but not yet begun: there may be work under this nickname to go on with."""
        played = ClassCode.from_code(class_code) if class_code.strip() else ClassCode(self.lesson)
        if played.lesson != self.lesson:
            raise BadInput(Phrase("lesson.start.other_lesson", lesson=played.lesson))
        activity(played.lesson, played.setup)
        if not nickname.strip():
            raise BadInput(Phrase("lesson.start.no_nickname"))
        return Work(
            lesson=self.lesson,
            setup=played.setup,
            position=played.position,
            seat=new_seat(),
            nickname=Result(lesson=self.lesson, nickname=nickname, counts={}).nickname,
        )

    def sit(self, work: Work) -> None:
        self._take_up(work)
        self._keep()

    def _take_up(self, work: Work) -> None:
        if work.lesson != self.lesson:
            raise BadInput(Phrase("lesson.work.other_lesson", lesson=work.lesson))
        found = activity(work.lesson, work.setup)
        try:
            tries = _replayed(found, work)
            _result(found, work, tries)
            if work.prediction is not None:
                _within_range(found, work.prediction, "en")
        except BadInput as error:
            raise BadInput(Phrase("lesson.work.damaged", cause=error.message)) from error
        self._work, self.activity, self.tries = work, found, tries

    def catch_up(self) -> bool:
        """Take up what another kernel has done with this work since. True if it did anything."""
        later = store.later_than(self.work) if self.seated else None
        if later is not None:
            self._take_up(later)
        return later is not None

    def upload(self, content: bytes) -> bool:
        """Go on from a downloaded file. False if this machine had later work, which is used."""
        work = store.unpack(content)
        newest = store.later_than(work) or work
        self.sit(newest)
        return newest is work

    def leave(self) -> None:
        self._work, self.activity, self.tries = None, activity(self.lesson), []

    def read_guess(self, text: str, lang: str) -> float:
        """A share is taken as a percentage, unless it is a fraction or a decimal below 1."""
        typed = readings(text, lang)[0]
        bare = typed.step is not None and not typed.percent and typed.value >= 1
        value = typed.value / 100 if self.activity.unit == "share" and bare else typed.value
        _within_range(self.activity, value, lang)
        return float(value)

    def lock(self, prediction: float, reason: str = "") -> None:
        if self.work.prediction is not None or self.work.opened:
            raise BadInput(Phrase("lesson.shut.locked"))
        self.work.prediction, self.work.reason = prediction, reason.strip()[:MAX_REASON]
        self._changed()

    def open_gate(self, number: str) -> None:
        self._check_teacher(number)
        self.work.opened = self.work.model_shown = True
        self._changed()

    def unlock(self, number: str) -> None:
        """Let a mistyped prediction be made again. The tries stay."""
        self._check_teacher(number)
        self.work.prediction = None
        self.work.opened = self.work.model_shown = False
        self._changed()

    def play(self, choice: str = "", faces: Sequence[int] | None = None) -> None:
        self._check_gate()
        if not self.tries_left:
            raise BadInput(Phrase("lesson.play.all_done"))
        made = _attempt(self.activity, self.seed, self.tries, choice, faces)
        self.tries.append(made._replace(real=faces is not None))
        thrown = tuple(face for throw in made.throws for face in throw)
        self.work.moves.append(Move(thrown, choice, faces is not None))
        self._changed()

    def take_back(self) -> None:
        """Only typed faces can be taken back: that mends a typo, and buys no new roll."""
        if self.tries and self.tries[-1].real:
            del self.tries[-1], self.work.moves[-1]
            self._changed()

    def restart(self) -> None:
        work = self.work
        work.run = min(work.run + 1, MAX_TRIES)
        work.moves, work.mystery_rolls, work.mystery_verdict, self.tries = [], 0, "", []
        self._changed()

    def roll_mystery(self, times: int) -> None:
        self._check_gate()
        if not self.work.mystery_verdict:
            self.work.mystery_rolls = min(self.work.mystery_rolls + times, MAX_MYSTERY_ROLLS)
            self._changed()

    def judge_mystery(self, loaded: bool) -> None:
        self._check_gate()
        if not self.work.mystery_verdict:
            self.work.mystery_verdict = "loaded" if loaded else "fair"
            self._changed()

    def show_model(self) -> None:
        self._check_gate()
        self.work.model_shown = True
        self._changed()

    def answer(self, exercise: Exercise, text: str) -> None:
        self._check_gate()
        answer = self.work.answers.setdefault(exercise.name, Answer())
        answer.text = text[: MAX_LENGTH + 1]
        answer.attempts += 1
        self._changed()

    def show_solution(self, exercise: Exercise) -> None:
        if exercise.name in self.work.answers:
            self.work.answers[exercise.name].solution_shown = True
            self._changed()

    def result(self) -> Result:
        return _result(self.activity, self.work, self.tries)

    def _check_gate(self) -> None:
        if self.work.prediction is None and not self.work.opened:
            raise BadInput(Phrase("lesson.shut.no_prediction"))

    def _check_teacher(self, number: str) -> None:
        if number.strip() != teachers_number(self.lesson):
            raise BadInput(Phrase("lesson.teacher.wrong_number"))

    def _changed(self) -> None:
        self.work.changes += 1
        self._keep()

    def _keep(self) -> None:
        try:
            store.keep(self.work)
            self.unsaved = ""
        except BoardlabError as error:
            self.unsaved = error.message


def _seed(work: Work) -> int:
    return ClassCode(work.lesson, work.setup, work.position).dice_seed(work.seat, work.run)


def _attempt(
    found: Activity, seed: int, past: Sequence[Try], choice: str, faces: Sequence[int] | None
) -> Try:
    if choice not in found.choices(past):
        raise BadInput(Phrase("lesson.play.no_such_choice"))
    roller = Roller(seed, len(past), faces)
    made = found.attempt(roller, past, choice)
    roller.finish()
    return made._replace(throws=tuple(roller.throws), choice=choice)


def _replayed(found: Activity, work: Work) -> list[Try]:
    if len(work.moves) > found.tries:
        raise BadInput(Phrase("lesson.play.all_done"))
    tries: list[Try] = []
    for move in work.moves:
        made = _attempt(found, _seed(work), tries, move.choice, move.faces)
        tries.append(made._replace(real=move.real))
    return tries


def _result(found: Activity, work: Work, tries: Sequence[Try]) -> Result:
    return Result(
        lesson=work.lesson,
        setup=work.setup,
        position=work.position,
        nickname=work.nickname,
        seat=work.seat,
        tries=work.run,
        prediction=work.prediction,
        counts=dict(zip(found.outcomes, found.counts(tries), strict=True)),
    )


def _within_range(found: Activity, value: Fraction | float, lang: str) -> None:
    if not 0 <= value <= found.most:
        least, most = found.show(0, lang), found.show(found.most, lang)
        raise BadInput(Phrase("lesson.predict.range", least=least, most=most))
