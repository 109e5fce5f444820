"""What each button of a lesson does. A method's name is the action that the page sends."""

import base64
import re
import secrets

from boardlab._base.text import Phrase
from boardlab.classroom.lessons.activity import PAIRS
from boardlab.classroom.lessons.source import Exercise
from boardlab.classroom.lessons.tries import typed_faces
from boardlab.classroom.page.panel import Fields, Panel
from boardlab.classroom.page.playing import BURST
from boardlab.classroom.page.screen import Screen
from boardlab.classroom.results.intake import Intake
from boardlab.classroom.results.pooling import grouped, unsettled
from boardlab.classroom.student import work as store

_NOTES_SHOWN = 5


class Actions:
    def __init__(self, screen: Screen, panel: Panel, fields: Fields) -> None:
        self._screen = screen
        self._desk = screen.desk
        self._panel = panel
        self._fields = fields
        self._value = fields.get("value", "")

    def sign_in(self) -> None:
        work = self._desk.new_work(self._fields["nickname"], self._fields.get("class_code", ""))
        same = store.kept_under(work.lesson, work.nickname)
        if self._fields.get("class_code", "").strip():
            same = [old for old in same if (old.setup, old.position) == (work.setup, work.position)]
        if same:
            self._screen.newcomer, self._screen.namesakes = work, same
        else:
            self._desk.sit(work)

    def afresh(self) -> None:
        if self._screen.newcomer is not None:
            self._desk.sit(self._screen.newcomer)

    def resume(self) -> None:
        work = store.kept(self._desk.lesson, int(self._value))
        if work is not None:
            self._desk.sit(work)

    def recall(self) -> None:
        """A reloaded tab names the seat that it had."""
        if not self._desk.seated and self._value.isdecimal():
            self.resume()

    def upload(self) -> None:
        used = self._desk.upload(base64.b64decode(self._value))
        self._screen.notice = Phrase("lesson.work.opened" if used else "lesson.work.later_here")

    def download(self) -> None:
        self._panel.download(self._file_name("json"), store.pack(self._desk.work))

    def leave(self) -> None:
        self._desk.leave()

    def projector(self) -> None:
        self._screen.projector = not self._screen.projector

    def propose(self) -> None:
        self._screen.guess = self._desk.read_guess(self._fields["guess"], self._screen.lang)
        self._screen.reason = self._fields.get("reason", "")

    def rethink(self) -> None:
        self._screen.guess = None

    def lock(self) -> None:
        guess, self._screen.guess = self._screen.guess, None
        if guess is not None:
            self._desk.lock(guess, self._screen.reason)

    def open_gate(self) -> None:
        self._desk.open_gate(self._fields["number"])
        self._screen.guess = None

    def unlock(self) -> None:
        self._desk.unlock(self._fields["number"])

    def play(self) -> None:
        # A quick finger may press once more than there are tries; that needs no scolding.
        if self._desk.tries_left:
            self._desk.play(self._value)

    def burst(self) -> None:
        for _ in range(min(BURST, self._desk.tries_left)):
            self._desk.play()

    def enter(self) -> None:
        self._desk.play(self._value, typed_faces(self._fields["faces"]))

    def take_back(self) -> None:
        self._desk.take_back()

    def restart(self) -> None:
        self._desk.restart()

    def roll_mystery(self) -> None:
        self._desk.roll_mystery(max(0, int(self._value)))

    def judge_mystery(self) -> None:
        self._desk.judge_mystery(loaded=self._value == "loaded")

    def csv(self) -> None:
        self._panel.download(self._file_name("csv"), self._desk.result().csv(self._screen.lang))

    def pool(self) -> None:
        screen, played, intake = self._screen, self._desk.result().played, Intake()
        intake.add_text(self._fields["codes"], Phrase("lesson.share.pasted"))
        groups = grouped(intake.results)
        problems = unsettled(intake.problems, intake.results)[:_NOTES_SHOWN]
        notes = [screen.say.show(problem.message) for problem in problems]
        if others := sum(len(group.seats) for key, group in groups.items() if key != played):
            notes.append(screen.say("lesson.share.other_rules", count=others))
        screen.seats = groups[played].seats if played in groups else []
        screen.class_notes, screen.class_is_simulated = notes, False

    def simulate_class(self) -> None:
        screen, found = self._screen, self._desk.activity
        screen.seats = [found.sample(secrets.randbits(48)) for _ in range(PAIRS)]
        screen.class_notes, screen.class_is_simulated = [], True

    def show_model(self) -> None:
        self._desk.show_model()

    def extra(self) -> None:
        more = self._desk.activity.sample(secrets.randbits(48), min(int(self._value), 10_000))
        before = self._screen.extra or (0,) * len(more)
        self._screen.extra = tuple(old + new for old, new in zip(before, more, strict=True))

    def turn(self) -> None:
        self._screen.knobs[self._fields["knob"]] = int(self._value)

    def again(self) -> None:
        """Throw an explorer's dice anew."""
        self._screen.knobs[self._value] = self._screen.knobs.get(self._value, 0) + 1

    def answer(self) -> None:
        if self._fields["answer"].strip():
            self._desk.answer(self._exercise(self._value), self._fields["answer"])

    def choose(self) -> None:
        name, _, place = self._value.partition(" ")
        self._desk.answer(self._exercise(name), place)

    def solution(self) -> None:
        self._desk.show_solution(self._exercise(self._value))

    def _exercise(self, name: str) -> Exercise:
        return next(one for one in self._desk.activity.school.exercises if one.name == name)

    def _file_name(self, ending: str) -> str:
        work = self._desk.work
        name = re.sub(r"\W+", "-", work.nickname).strip("-") or work.seat
        return f"boardlab-{work.lesson:02}-{name}.{ending}"
