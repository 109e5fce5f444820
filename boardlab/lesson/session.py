"""What a student can do in any lesson, and what stays shut until a prediction is locked."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.names import read_name
from boardlab._base.observers import Observers
from boardlab._base.store import Store
from boardlab._base.text import Phrase
from boardlab.lesson.answers import Verdict, check
from boardlab.lesson.inquiry import OWN, Inquiry
from boardlab.lesson.marking import predictions
from boardlab.lesson.marks import Mark, mark_of
from boardlab.lesson.merging import joined_tries, merged
from boardlab.lesson.prose import Writer
from boardlab.lesson.reading import MAX_ANSWER_LENGTH
from boardlab.lesson.results.class_code import ClassCode, new_seat
from boardlab.lesson.source import Exercise
from boardlab.lesson.work import (
    MAX_ATTEMPTS,
    MAX_CODE_LETTERS,
    MAX_REASON,
    Answer,
    Attempt,
    Work,
    new_secret,
    pack,
    unpack,
)
from boardlab.lesson.work_store import WorkStore


def teachers_number(lesson: Inquiry) -> str:
    """Return the number in the guide that opens the gate. It stops a stray click, and no more."""
    digest = hashlib.blake2b(f"gate {lesson.label}".encode(), digest_size=4).digest()
    return str(1000 + int.from_bytes(digest) % 9000)


class Session:
    """One student's work on one lesson, which all its steps show. Each change is stored at once.

    A step asks `why_shut` before it draws or does anything.
    """

    #: On the class server, which decides who the student is and what is open.
    in_class = False

    def __init__(self, inquiry: Inquiry, store: Store) -> None:
        self.inquiry, self.lesson = inquiry, inquiry.lesson
        self.works = WorkStore(store, inquiry.folder)
        self.watchers = Observers()
        self.projector = False
        #: Why the last change could not be stored, if it could not. The lesson goes on.
        self.unsaved: Phrase | str = ""
        self._work: Work | None = None
        self._stored = b""

    @property
    def seat(self) -> int:
        """0 while nobody is signed in."""
        return self._work.seat if self._work else 0

    @property
    def work(self) -> Work:
        if self._work is None:
            raise BadInput(Phrase("lesson.shut.no_name"))
        return self._work

    @property
    def gate_open(self) -> bool:
        return bool(self.seat) and (self.work.prediction is not None or self.work.opened)

    @property
    def model_shown(self) -> bool:
        return self.gate_open and self.work.model_shown

    def why_shut(self, step: str) -> Phrase | None:
        if step != "start" and not self.seat:
            return Phrase("lesson.shut.no_name")
        if step not in ("start", "predict") and not self.gate_open:
            return Phrase("lesson.shut.no_prediction")
        return None

    def why_no_model(self) -> Phrase | None:
        """Why the student cannot show the model now."""
        return None

    def notify(self) -> None:
        self.watchers.notify()

    def new_work(self, nickname: str, class_code: str = "") -> Work:
        """Checked, but not yet begun: there may be work under this nickname to go on with."""
        standard = ClassCode(self.lesson, self.inquiry.setups[0])
        played = ClassCode.from_code(class_code) if class_code.strip() else standard
        self._check_lesson(played.lesson, played.setup, "lesson.start.other_lesson")
        if not nickname.strip():
            raise BadInput(Phrase("lesson.start.no_nickname"))
        return Work(
            lesson=self.lesson,
            setup=played.setup,
            position=played.position,
            seat=new_seat(),
            secret=new_secret(),
            nickname=read_name(nickname),
        )

    def sign_in(self, work: Work) -> None:
        self._take_up(work)
        self._keep()

    def may_open(self, work: Work, code: str) -> bool:
        """Whether a typed code is the work's own, or the teacher's number for one that is lost."""
        return "".join(code.split()) in (work.own_code, teachers_number(self.inquiry))

    def bring_in(self, work: Work, tries_of: Literal["here", "file"] | None = None) -> bool:
        """Open a download, joined with what this computer has of the same seat.

        Returns False, and changes nothing, if `tries_of` must say whose tries to go on with.
        """
        here = None
        with suppress(BadInput):
            here = self.work if self.seat == work.seat else self.works.of_seat(work.seat)
        if here is None or (here.lesson, here.setup) != (work.lesson, work.setup):
            self.sign_in(work)
            return True
        own_tries = {"here": here.moves, "file": work.moves}
        tries = own_tries[tries_of] if tries_of else joined_tries(here, work)
        if tries is None:
            return False
        try:
            self.sign_in(merged(here, work, tries, self._practice_names))
        except BadInput:
            # Together, the two copies may have more tries than the lesson takes.
            if tries in own_tries.values():
                raise
            return False
        return True

    def sign_out(self) -> None:
        self._work = None
        self.notify()

    def catch_up(self) -> bool:
        """Take up what another kernel has done with this work since. True if it did anything."""
        later = self.works.later_than(self.work) if self.seat and not self.in_class else None
        if later is not None:
            self._take_up(later)
            self.notify()
        return later is not None

    def read_guess(self, text: str, lang: str) -> list[float]:
        """Returns what a typed prediction can mean, the likeliest first."""
        inquiry = self.inquiry
        meant = predictions(text, lang, inquiry.unit_sign, inquiry.question(lang))
        possible = [value for value in meant if inquiry.least <= value <= inquiry.most]
        check_range(inquiry, (possible or meant)[0], lang)
        return [float(value) for value in possible]

    def lock(self, prediction: float, reason: str = "") -> None:
        if self.gate_open:
            raise BadInput(Phrase("lesson.shut.locked"))
        self.work.prediction, self.work.reason = prediction, reason.strip()[:MAX_REASON]
        self._changed()

    def override(self, number: str) -> None:
        """The teacher opens the lesson without a prediction, or allows a new one. Tries stay."""
        if self.in_class or number.strip() != teachers_number(self.inquiry):
            raise BadInput(Phrase("lesson.teacher.wrong_number"))
        work = self.work
        work.opened, work.prediction, work.model_shown = not self.gate_open, None, False
        self._changed()

    def show_model(self) -> None:
        if reason := self.why_no_model():
            raise BadInput(reason)
        self.work.model_shown = True
        self._changed()

    def answer(self, exercise: Exercise, text: str, writer: Writer) -> None:
        lang: Literal["en", "hu"] = "hu" if writer.say.code == "hu" else "en"
        longest = MAX_REASON if exercise.is_open else MAX_ANSWER_LENGTH + 1
        attempt = Attempt(text.strip()[:longest], lang)
        answer = self.work.answers.setdefault(exercise.name, Answer([]))
        if answer.attempts[-1:] == [attempt]:
            return
        if len(answer.attempts) >= MAX_ATTEMPTS:
            raise BadInput(Phrase("lesson.exercises.too_many", most=MAX_ATTEMPTS))
        answer.attempts.append(attempt)
        self._changed()

    def show_solution(self, exercise: Exercise) -> None:
        answer = self.work.answers.get(exercise.name)
        if answer and answer.solution_after is None:
            answer.solution_after = len(answer.attempts)
            self._changed()

    def verdict(self, exercise: Exercise, writer: Writer) -> Verdict | None:
        """Returns the verdict on the last attempt, if there is one."""
        if (answer := self.work.answers.get(exercise.name)) is None:
            return None
        last = answer.attempts[-1]
        return check(exercise, last.text, writer, last.lang)

    def mark(self, exercise: Exercise, writer: Writer) -> Mark | None:
        answer = self.work.answers.get(exercise.name)
        return mark_of(exercise, answer, writer) if answer else None

    def marks(self, lang: str) -> list[Mark]:
        writer = self.inquiry.writer(lang)
        return [mark for one in self.inquiry.exercises if (mark := self.mark(one, writer))]

    def keep_code(self, cells: Mapping[str, str]) -> None:
        """Add notebook cells that the student has run to the work, in place of earlier versions."""
        self.catch_up()
        code = self.work.code | dict(cells)
        if sum(len(name) + len(cell) for name, cell in code.items()) > MAX_CODE_LETTERS:
            self.unsaved = Phrase("lesson.work.too_much_code", most=MAX_CODE_LETTERS)
            self.notify()
        elif code != self.work.code:
            self.work.code = code
            self._changed()

    @property
    def _practice_names(self) -> Collection[str]:
        return ()

    def _check_lesson(self, lesson: int, setup: str, refusal: str) -> None:
        """Refuse work or a class code of another lesson, or of another version of this one."""
        name = setup.partition(".")[0] if lesson == OWN else str(lesson)
        if name != self.inquiry.label:
            raise BadInput(Phrase(refusal, lesson=name))
        if lesson == OWN and setup not in self.inquiry.setups:
            raise BadInput(Phrase("lesson.work.other_version", key=f"{lesson}-{setup}"))

    def _take_up(self, work: Work) -> None:
        self._check_lesson(work.lesson, work.setup, "lesson.work.other_lesson")
        work.secret = work.secret or new_secret()
        try:
            self._replay(work)
        except BadInput as error:
            raise BadInput(Phrase("lesson.work.damaged", cause=error.message)) from error
        self._work, self._stored = work, pack(work)

    def _replay(self, work: Work) -> None:
        """Raises, and changes nothing, if the work could not have come from this lesson."""
        check_range(self.inquiry, work.prediction or 0, "en")

    def _changed(self) -> None:
        self.work.changes += 1
        self._keep()

    def _keep(self) -> None:
        try:
            self.works.keep(self.work)
            self.unsaved, self._stored = "", pack(self.work)
        except BoardlabError as error:
            if self.in_class:
                # There is no download here, so what cannot be stored must not seem done.
                self._take_up(unpack(self._stored))
                raise
            self.unsaved = error.message
        self.notify()


def check_range(inquiry: Inquiry, value: Fraction | float, lang: str) -> None:
    if not inquiry.least <= value <= inquiry.most:
        least, most = inquiry.show(inquiry.least, lang), inquiry.show(inquiry.most, lang)
        raise BadInput(Phrase("lesson.predict.range", least=least, most=most))
