"""Who is working: a nickname, and work to go on with or to take away. Not for the class server."""

import time
from collections.abc import Iterator

from boardlab._base.text import Phrase
from boardlab.lesson.pictures import notice
from boardlab.lesson.results.result import MAX_NICKNAME
from boardlab.lesson.session import Session
from boardlab.lesson.steps.step import Step, form
from boardlab.lesson.work import MAX_BYTES, Work, pack, unpack
from boardlab.ui.behaviours import tab_memory, upload_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.screen import action

_OFFERED = 5


class Start(Step[Session]):
    NAME = "start"
    UNPROMPTED = frozenset({"recall"})
    #: What the browser's tab keeps while nobody is signed in. None lets it name the seat it had.
    _remembered: str | None = None

    def reset(self) -> None:
        #: A sign-in that waits, because there is work under the same nickname.
        self._newcomer: Work | None = None
        self._namesakes: list[Work] = []
        self._notice: Phrase | None = None
        if self.session.seat:
            self._remembered = ""

    def content(self) -> Child:
        say, session = self.say, self.session
        seat = str(session.seat) if session.seat else self._remembered
        tools = [
            bool(session.seat) and button(say("lesson.start.download"), {"type": "save"}),
            upload_button(say("lesson.start.upload"), {"type": "upload"}, ".json", MAX_BYTES),
            bool(session.seat) and button(say("lesson.start.leave"), {"type": "leave"}),
            button(
                say("lesson.start.projector"), {"type": "project"}, aria_pressed=session.projector
            ),
        ]
        return [
            self._greeting() if session.seat else self._sign_in_form(),
            el("div.bl-row.bl-tools", tools),
            tab_memory(f"boardlab-lesson-{session.lesson}", seat, {"type": "recall"}),
        ]

    @action
    def sign_in(self, fields: dict[str, str]) -> None:
        code = fields.get("class_code", "").strip()
        work = self.session.new_work(fields.get("nickname", ""), code)
        same = self.session.shelf.under(work.nickname)
        if code:
            same = [old for old in same if (old.setup, old.position) == (work.setup, work.position)]
        if same:
            self._newcomer, self._namesakes = work, same
        else:
            self.session.sign_in(work)

    @action
    def afresh(self) -> None:
        if self._newcomer is not None:
            self.session.sign_in(self._newcomer)

    @action
    def resume(self, seat: int) -> None:
        if work := self.session.shelf.of_seat(seat):
            self.session.sign_in(work)

    @action
    def recall(self, value: str) -> None:
        if not self.session.seat and value.isdecimal() and len(value) < 10:
            self.resume(int(value))

    @action
    def upload(self, content: bytes) -> None:
        work = unpack(content)
        later = self.session.shelf.later_than(work)
        self.session.sign_in(later or work)
        self._notice = Phrase("lesson.work.later_here" if later else "lesson.work.opened")

    @action
    def save(self) -> None:
        self.download("json", pack(self.session.work))

    @action
    def leave(self) -> None:
        self.session.sign_out()

    @action
    def project(self) -> None:
        self.session.projector = not self.session.projector
        self.session.notify()

    def _greeting(self) -> Child:
        say, session, work = self.say, self.session, self.session.work
        board = work.setup and f" ({session.inquiry.setup_name(say.code)})"
        return [
            work.nickname
            and el("p.bl-hello", say("lesson.start.hello", name=work.nickname), board),
            self._notice and notice("good", say.show(self._notice)),
            notice("warn", say("lesson.start.unsaved", cause=session.unsaved))
            if session.unsaved
            else el("p.bl-muted", say("lesson.start.saved")),
            not work.changes and el("p.bl-muted", say("lesson.start.elsewhere")),
        ]

    def _sign_in_form(self) -> Child:
        say, school = self.say, self.session.inquiry.source.school is not None
        if self._newcomer is not None:
            afresh = button(say("lesson.start.afresh"), {"type": "afresh"})
            return [
                el("p", say("lesson.start.namesake", name=self._newcomer.nickname)),
                row(self._offers(self._namesakes, "go_on"), afresh),
            ]
        return [
            form(
                "sign_in",
                self.field(say("lesson.start.nickname"), "nickname", maxlength=MAX_NICKNAME),
                school and self.field(say("lesson.start.class_code"), "class_code"),
                button(say("lesson.start.begin"), None, primary=True),
            ),
            el("p.bl-muted", say("lesson.start.privacy")),
            # Lessons with code once asked for no nickname.
            not school and row(self._offers(self.session.shelf.under(""), "nameless")),
        ]

    def _offers(self, found: list[Work], label: str) -> Iterator[Child]:
        for work in found[:_OFFERED]:
            minutes = max(0, int(time.time() - work.saved)) // 60
            unit, ago = ("minutes", minutes) if minutes < 120 else ("hours", minutes // 60)
            if minutes >= 48 * 60:
                unit, ago = "days", minutes // (24 * 60)
            when = self.say(f"lesson.start.ago.{unit}", ago=ago)
            done = len(work.moves) + len(work.answers)
            said = self.say(f"lesson.start.{label}", when=when, done=done)
            yield button(said, {"type": "resume", "seat": work.seat}, primary=label == "go_on")
